/* Single primitives, and what the core profile dropped of OpenGL 1.x's rules for points and lines. */
#include "render/renderer.h"
#include "render/stream.h"

#include <math.h>

bool stream_needs_quads(const Stream *stream, const Pipeline *pipeline)
{
    return pipeline->line_width * stream->batch->setup.pixel_scale >
           (stream->destination.shortcuts & SHORTCUT_WIDE_LINES ? stream->destination.widest_line : 1);
}

/* A square point is centred on the pixel that it falls in, or if its size is even, on the nearest corner. */
static void snap_point(Float4 *clip, const Lens *lens, float size)
{
    bool is_odd = (long)least(size, 1e6F) % 2 == 1;
    for (int axis = 0; axis < 2; axis++) {
        float half = lens->half_size[axis], w = (*clip)[3];
        if (!(fabsf((*clip)[axis]) <= w))
            return;
        float place = (*clip)[axis] * (1 / w) * half + half + 1.0F / 512;
        place = is_odd ? floorf(place) + 0.5F : floorf(place + 0.5F);
        (*clip)[axis] = least(place / half - 1, 1) * w;
    }
}

/* Spreads a line, whose ends are each there twice, into a quad. An offset times w survives clipping. */
static void widen_line(Stream *stream, const Lens *lens, Float4 *first)
{
    const Setup *setup = &stream->batch->setup;
    size_t length = stream->batch->layout.length;
    Float4 from = first[0], to = first[2 * length], along = (to * from[3] - from * to[3]) * lens->half_size;
    float width = setup_line_pixels(setup);
    Float4 across = float4_normalized((Float4){-along[1], along[0]});
    if (!stream->destination.is_multisampled &&
        !setup->pipeline.line_smooth) { /* such a line is wide along one axis only */
        across = fabsf(along[0]) >= fabsf(along[1]) ? (Float4){0, 1} : (Float4){1, 0};
        width = roundf(width);
    }
    Float4 offset = across * width / 2 / (lens->half_size + (Float4){0, 0, 1, 1});
    for (size_t corner = 0; corner < 4; corner++)
        first[corner * length] += offset * (corner % 2 ? -1.0F : 1.0F) * first[corner * length][3];
}

static void add_indices(Batch *batch, size_t count)
{
    static const uint16_t CORNERS[] = {0, 1, 2, 1, 3, 2};
    batch_make_room(batch, 4, COUNT_OF(CORNERS));
    for (size_t i = 0; i < count; i++)
        batch->indices[batch->index_count++] = (uint16_t)(batch->vertex_count + CORNERS[i]);
}

void stream_line(Stream *stream, const Lens *lens, const Float4 *from, const Float4 *to)
{
    Batch *batch = stream->batch;
    uint32_t corners = batch->setup.variant.lines_as_quads ? 4 : 2;
    add_indices(batch, corners == 4 ? 6 : 2);
    Float4 *first = batch_vertex(batch, batch->vertex_count);
    for (uint32_t corner = 0; corner < corners; corner++)
        memcpy(batch_vertex(batch, batch->vertex_count++), corner < corners / 2 ? from : to,
               batch->layout.length * sizeof(Float4));
    if (corners == 4)
        widen_line(stream, lens, first);
}

void stream_line_ends(Stream *stream, const Placement *placement, const Vertex *vertices, const uint32_t *which,
                      Float4 *ends)
{
    Batch *batch = stream->batch;
    batch_make_room(batch, 2, 0);
    stream_vertices(stream, placement, vertices, which, 2);
    batch->vertex_count -= 2;
    memcpy(ends, batch_vertex(batch, batch->vertex_count), 2 * sizeof(Float4) * batch->layout.length);
}

static void stream_reshaped_line(Stream *stream, const Placement *placement, const Vertex *vertices,
                                 const uint32_t *which)
{
    Batch *batch = stream->batch;
    Float4 ends[2 * BATCH_LONGEST_VERTEX];
    stream_line_ends(stream, placement, vertices, which, ends);
    const Mesh *mesh = placement->mesh;
    if (mesh->primitive == PRIMITIVE_LINES && (which == mesh->indices || which[-1] != which[0]))
        stream->stipple_count = 0; /* it runs on only along a strip */
    (stream_needs_dashes(placement->draw->state) ? stream_dashes : stream_line)(stream, placement->lens, ends,
                                                                                ends + batch->layout.length);
}

void stream_primitive(Stream *stream, const Placement *placement, Variant variant, const Vertex *vertices,
                      const uint32_t *which)
{
    Batch *batch = stream->batch;
    const DrawState *state = placement->draw->state;
    bool is_line = variant.primitive == PRIMITIVE_LINES;
    variant.lines_as_quads = is_line && stream_needs_quads(stream, state->pipeline);
    batch_select(batch, state, variant);
    if (variant.lines_as_quads || (is_line && stream_needs_dashes(state))) {
        stream_reshaped_line(stream, placement, vertices, which);
        return;
    }
    add_indices(batch, variant.primitive);
    Float4 *first = batch_vertex(batch, batch->vertex_count);
    stream_vertices(stream, placement, vertices, which, variant.primitive);
    const Setup *setup = &batch->setup;
    if (variant.primitive == PRIMITIVE_POINTS && !stream->destination.is_multisampled &&
        !setup_has_round_points(setup) && !setup_has_sprites(setup) && !setup_sizes_points(setup))
        snap_point(first, placement->lens, setup_point_pixels(setup));
}
