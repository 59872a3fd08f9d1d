/* The links between nodes. */
#include "scene/node.h"

typedef Array(Node *) Nodes;

/* Frees the descendants that nothing else holds from a list, as a chain may be far deeper than the C stack. */
static void destroy(Resource *resource)
{
    Nodes doomed = {0};
    for (Node *node = (Node *)resource; node; node = doomed.count > 0 ? doomed.items[--doomed.count] : NULL) {
        array_each (child, &node->children) {
            if (!*child)
                continue;
            (*child)->parent_count--;
            if (--(*child)->resource.references == 0)
                array_push(&doomed, *child);
        }
        array_free(&node->children);
        resource_release(node->look);
        resource_release(node->content);
        resource_release(node->callback);
        free(node->name);
        free(node);
    }
    array_free(&doomed);
}

Node *node_new(void)
{
    Node *node = memory_zeroed(1, sizeof *node);
    node->resource = RESOURCE(destroy);
    matrix_copy(MATRIX_IDENTITY, node->matrix);
    return node;
}

void node_set_name(Node *node, const char *name)
{
    free(node->name);
    node->name = name ? memory_copy(name, strlen(name) + 1, 1) : NULL;
}

static bool lies_below(const Node *sought, Node *top)
{
    Nodes found = {0};
    array_push(&found, top);
    for (size_t next = 0; next < found.count && !sought->is_visited; next++) {
        array_each (child, &found.items[next]->children) {
            if (*child && !(*child)->is_visited) {
                (*child)->is_visited = true;
                array_push(&found, *child);
            }
        }
    }
    bool is_below = sought->is_visited;
    array_each (node, &found)
        (*node)->is_visited = false;
    array_free(&found);
    return is_below;
}

bool node_add(Node *parent, Node *child, Error *error)
{
    if (parent == child || (parent->parent_count > 0 && lies_below(parent, child)))
        return error_set(error, "that would make a cycle: nothing can be part of itself");
    array_push(&parent->children, resource_retain(child));
    child->parent_count++;
    return true;
}

void node_remove(Node *parent, size_t slot)
{
    Node *child = parent->children.items[slot];
    parent->children.items[slot] = NULL;
    child->parent_count--;
    resource_release(child);
}

void node_close_gaps(Node *parent)
{
    size_t kept = 0;
    array_each (child, &parent->children) {
        if (*child)
            parent->children.items[kept++] = *child;
    }
    parent->children.count = kept;
}
