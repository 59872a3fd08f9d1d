/* The scene graph as it is drawn. Nodes may share children but never form a cycle, and nothing here recurses. */
#pragma once

#include "scene/op_list.h"

enum { MAX_NODE_VISITS = 5000000 }; /* in one drawing of a tree, where a shared node counts once for each place */

/* A node owns one reference to all that it points to. */
typedef struct Node {
    Resource resource;
    mat4 matrix; /* to its parent's frame */
    vec4 color;
    OpList *look;                  /* style that its children inherit too, or NULL */
    OpList *content;               /* what it draws itself, or NULL */
    Drawable *callback;            /* drawn after the content, or NULL */
    char *name;                    /* or NULL */
    Array(struct Node *) children; /* with NULL where one was removed */
    uint32_t parent_count;
    bool has_color, is_hidden;
    bool is_visited; /* only during a search */
} Node;

Node *node_new(void);

/* Copies the name, which may be NULL. */
void node_set_name(Node *node, const char *name);

/* Fails if the child is the parent or lies above it. */
bool node_add(Node *parent, Node *child, Error *error);

/* Leaves a gap, so that the other children keep their slots until the gaps are closed. */
void node_remove(Node *parent, size_t slot);
void node_close_gaps(Node *parent);

/* Draws the tree under the current transform and style. A callback may change the tree meanwhile. */
bool node_draw(Node *root, Recorder *recorder, Error *error);
