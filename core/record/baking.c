/* Makes meshes of the begin/end blocks in a finished display list, so that calling it does not send each vertex again.
 * A mesh supplies the attributes that the list is sure to have set, and inherits the rest when it is drawn. */
#include "record/machine.h"

/* Neighbouring blocks share a mesh up to this size, which keeps parts of a large model apart for culling. */
enum { MOST_MERGED_VERTICES = 2048 };

typedef struct {
    Array(Op) baked;
    MeshBuilder builder;
    Op latest[3];     /* the last colour, normal and uv ops */
    unsigned known;   /* the MESH_ attributes that those still set */
    unsigned pending; /* those of them that are yet to be written out, after the mesh */
    Vertex current;
} Oven;

static unsigned attribute_of(const Op *op)
{
    return op->kind == OP_COLOR ? MESH_COLORS : op->kind == OP_NORMAL ? MESH_NORMALS : op->kind == OP_UV ? MESH_UVS : 0;
}

static void note_attribute(Oven *oven, const Op *op)
{
    oven->latest[attribute_of(op) / 2] = *op;
    oven->known |= attribute_of(op);
    oven->pending |= attribute_of(op);
    if (op->kind == OP_NORMAL)
        float4_store(op->vector, oven->current.normal);
    else
        FLOAT4(op->kind == OP_COLOR ? oven->current.color : oven->current.uv) = op->vector;
}

static void finish_mesh(Oven *oven)
{
    if (oven->builder.indices.count > 0)
        array_push(&oven->baked, (Op){.kind = OP_MESH, .resource = mesh_builder_finish(&oven->builder)});
    mesh_builder_clear(&oven->builder);
}

static void write_out(Oven *oven)
{
    finish_mesh(oven);
    for (unsigned attribute = 1; attribute <= MESH_UVS; attribute *= 2) {
        if (oven->pending & attribute)
            array_push(&oven->baked, oven->latest[attribute / 2]);
    }
    oven->pending = 0;
}

/* The end of the block that `begin` opens, if it holds only what a mesh can. `supplied` gains what it sets in time. */
static const Op *plain_block_end(const Op *begin, const Op *limit, unsigned *supplied)
{
    bool has_vertex = false;
    for (const Op *op = begin + 1; op < limit && !op->toolkit; op++) {
        if (op->kind == OP_END)
            return op;
        has_vertex |= op->kind == OP_VERTEX;
        if (has_vertex && attribute_of(op) & ~*supplied) /* the earlier vertices inherit it, and the later do not */
            return NULL;
        *supplied |= attribute_of(op);
        if (op->kind != OP_VERTEX && op->kind != OP_SITE && !attribute_of(op))
            return NULL;
    }
    return NULL;
}

static void bake_block(Oven *oven, const Op *begin, const Op *end, unsigned supplied)
{
    MeshBuilder *builder = &oven->builder;
    if (builder->attributes != supplied || builder->primitive != join_primitive(begin->name) ||
        builder->vertices.count >= MOST_MERGED_VERTICES)
        finish_mesh(oven);
    size_t first = builder->vertices.count;
    for (const Op *op = begin + 1; op < end; op++) {
        if (op->kind == OP_SITE && first == 0)
            array_push(&oven->baked, *op);
        if (attribute_of(op))
            note_attribute(oven, op);
        if (op->kind == OP_VERTEX) {
            FLOAT4(oven->current.position) = op->vector;
            array_push(&builder->vertices, oven->current);
        }
    }
    builder->attributes = supplied;
    mesh_builder_join(builder, begin->name, NULL, builder->vertices.count - first);
}

/* Whether the op leaves the current vertex alone, and so what is known of it. */
static bool is_harmless(const Op *op)
{
    return op->kind == OP_SITE || op->kind == OP_MATERIAL ||
           (!op->toolkit && op->kind >= OP_PUSH && op->kind <= OP_SET);
}

static void bake_ops(Oven *oven, const Op *ops, size_t count)
{
    bool may_be_in_block = false;
    for (const Op *op = ops, *limit = ops + count; op < limit; op++) {
        unsigned supplied = oven->known;
        bool opens = op->kind == OP_BEGIN && op->name < JOIN_COUNT && !op->toolkit && !may_be_in_block;
        const Op *end = opens ? plain_block_end(op, limit, &supplied) : NULL;
        if (end) {
            bake_block(oven, op, end, supplied);
            op = end;
        } else if (attribute_of(op) && !op->toolkit) {
            note_attribute(oven, op);
        } else {
            write_out(oven);
            array_push(&oven->baked, *op);
            oven->known = is_harmless(op) ? oven->known : 0;
            may_be_in_block = op->kind == OP_BEGIN || (may_be_in_block && op->kind != OP_END);
        }
    }
    write_out(oven);
}

void lists_bake(DisplayList *list)
{
    Oven oven = {.current = DEFAULT_VERTEX};
    bake_ops(&oven, list->ops.items, list->ops.count);
    mesh_builder_free(&oven.builder);
    /* The list still counts towards the limit for all that it was given. */
    list->baked_away += list->ops.count - oven.baked.count;
    free(list->ops.items);
    list->ops.count = list->ops.capacity = oven.baked.count;
    list->ops.items = memory_resize(oven.baked.items, oven.baked.count, sizeof(Op));
}
