/* Draws a tree as a script would with the matrix stack: push, transform, style, shape, children, pop. */
#include "scene/node.h"

typedef struct {
    Node *node; /* retained, as a callback may cut it from the tree */
    size_t next_child;
} Visit;

typedef struct {
    Array(Visit) path;
    size_t visits;
    Recorder *recorder;
    Error *error;
} Traversal;

static bool apply(Traversal *traversal, const Op *op)
{
    return recorder_apply(traversal->recorder, op, traversal->error);
}

static bool apply_list(Traversal *traversal, const OpList *list)
{
    return !list || op_list_apply(list->ops, list->count, traversal->recorder, traversal->error);
}

/* A node's colour wins over its material's diffuse colour, and by coming first too, spares the material's ambient. */
static bool apply_style(Traversal *traversal, const Node *node)
{
    if (node->has_color && !apply(traversal, &(Op){.kind = OP_COLOR, .toolkit = true, .vector = FLOAT4(node->color)}))
        return false;
    if (!node->look)
        return true;
    return apply_list(traversal, node->look) &&
           (!node->has_color || apply(traversal, &(Op){.kind = OP_COLOR, .vector = FLOAT4(node->color)}));
}

/* A node's content may hold another tree, whose callbacks could replace it while it is being applied. */
static bool apply_content(Traversal *traversal, const Node *node)
{
    OpList *content = resource_retain(node->content);
    bool applied = apply_list(traversal, content);
    resource_release(content);
    return applied;
}

static bool enter(Traversal *traversal, Node *node)
{
    if (++traversal->visits > MAX_NODE_VISITS)
        return error_set(traversal->error, "more than %d nodes to draw, counting a shared one in each of its places",
                         MAX_NODE_VISITS);
    if (node->is_hidden)
        return true;
    if (!apply(traversal, &(Op){.kind = OP_PUSH, .toolkit = true, .data = node->name}))
        return false;
    array_push(&traversal->path, (Visit){resource_retain(node), 0});
    return apply(traversal, &(Op){.kind = OP_MULTIPLY, .toolkit = true, .data = node->matrix}) &&
           apply_style(traversal, node) && apply_content(traversal, node) &&
           (!node->callback || node->callback->draw(node->callback, traversal->recorder, traversal->error));
}

static bool step(Traversal *traversal)
{
    Visit *visit = array_last(&traversal->path);
    if (visit->next_child < visit->node->children.count) {
        Node *child = visit->node->children.items[visit->next_child++];
        return !child || enter(traversal, child);
    }
    resource_release(visit->node);
    traversal->path.count--;
    return apply(traversal, &(Op){.kind = OP_POP, .toolkit = true});
}

bool node_draw(Node *root, Recorder *recorder, Error *error)
{
    Traversal traversal = {.recorder = recorder, .error = error};
    if (!apply(&traversal, &(Op){.kind = OP_PUSH, .toolkit = true, .name = PUSH_FENCE}))
        return false;
    bool is_well = enter(&traversal, root);
    while (is_well && traversal.path.count > 0)
        is_well = step(&traversal);
    array_each (visit, &traversal.path)
        resource_release(visit->node);
    array_free(&traversal.path);
    return apply(&traversal, &(Op){.kind = OP_CLOSE}) && is_well;
}
