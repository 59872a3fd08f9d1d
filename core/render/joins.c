/* The toolkit's wide lines, whose corners are round. Each piece is one fan that takes in the corner at its far end,
 * and gives up its share of the inside of a turn, so that a see-through line is nowhere painted twice. */
#include "render/stream.h"

#include <cglm/util.h>
#include <math.h>

enum { MOST_ARC_STEPS = 24 };

static const float MOST_PIXELS_OFF = 0.15F;

/* On the screen, in pixels. */
typedef struct {
    Float4 ends[2 * BATCH_LONGEST_VERTEX];
    Float4 along; /* of length 1; zero if the piece has no length */
    float length; /* zero too if an end is behind the eye */
} Piece;

typedef struct {
    float radians;  /* to the left */
    float pullback; /* along the inner edges, to where they cross */
} Corner;

typedef struct {
    Stream *stream;
    const Placement *placement;
    float half_width;
} Pen;

static Float4 left_of(Float4 along)
{
    return (Float4){-along[1], along[0]};
}

static bool measure_piece(const Pen *pen, uint32_t index, Piece *piece)
{
    const Placement *placement = pen->placement;
    stream_line_ends(pen->stream, placement, placement->mesh->vertices, placement->mesh->indices + index, piece->ends);
    Float4 from = piece->ends[0], to = piece->ends[pen->stream->batch->layout.length];
    Float4 along = (to * from[3] - from * to[3]) * placement->lens->half_size;
    float length = hypotf(along[0], along[1]);
    piece->along = along / length;
    piece->length = from[3] > 0 && to[3] > 0 ? length / (from[3] * to[3]) : 0;
    return length > 0 && isfinite(length);
}

static Corner corner_between(const Pen *pen, const Piece *before, const Piece *after)
{
    float radians = atan2f(float4_dot(left_of(before->along), after->along), float4_dot(before->along, after->along));
    float pullback = pen->half_width * fabsf(tanf(radians / 2));
    return (Corner){radians, pullback <= fminf(before->length, after->length) / 2 ? pullback : 0};
}

/* An offset times w survives clipping. */
static void add_vertex(const Pen *pen, const Float4 *end, Float4 offset_pixels)
{
    Batch *batch = pen->stream->batch;
    Float4 *vertex = memcpy(batch_vertex(batch, batch->vertex_count++), end, batch->layout.length * sizeof(Float4));
    *vertex += offset_pixels / (pen->placement->lens->half_size + (Float4){0, 0, 1, 1}) * (*vertex)[3];
}

static void draw_piece(const Pen *pen, const Piece *piece, Corner start, Corner end)
{
    Batch *batch = pen->stream->batch;
    float widest_step = 2 * acosf(1 - fminf(MOST_PIXELS_OFF / pen->half_width, 1));
    int steps = (int)fminf(ceilf(fabsf(end.radians) / fmaxf(widest_step, GLM_PIf / MOST_ARC_STEPS)), MOST_ARC_STEPS);
    batch_make_room(batch, 4 + (uint32_t)steps, 3 * (2 + (uint32_t)steps));
    uint32_t first = batch->vertex_count;
    const Float4 *from = piece->ends, *to = from + batch->layout.length;
    Float4 inward = left_of(piece->along) * copysignf(pen->half_width, end.radians);
    bool turns_alike = signbit(start.radians) == signbit(end.radians);
    add_vertex(pen, to, inward - piece->along * end.pullback);
    add_vertex(pen, from, inward + piece->along * (turns_alike ? start.pullback : 0));
    add_vertex(pen, from, -inward + piece->along * (turns_alike ? 0 : start.pullback));
    for (int step = 0; step <= steps; step++) {
        float radians = step > 0 ? end.radians * (float)step / (float)steps : 0;
        add_vertex(pen, to, -inward * cosf(radians) - left_of(inward) * sinf(radians));
    }
    for (uint32_t last = first + 2; last < batch->vertex_count; last++) {
        batch->indices[batch->index_count++] = (uint16_t)first;
        batch->indices[batch->index_count++] = (uint16_t)(last - 1);
        batch->indices[batch->index_count++] = (uint16_t)last;
    }
}

/* The pieces from index `first` up to `end`, each of which starts where the one before stops. */
static void draw_strip(const Pen *pen, uint32_t first, uint32_t end)
{
    const Mesh *mesh = pen->placement->mesh;
    Float4 gap =
        FLOAT4(mesh->vertices[mesh->indices[first]].position) - FLOAT4(mesh->vertices[mesh->indices[end - 1]].position);
    Piece piece, next;
    while (first < end && !measure_piece(pen, first, &piece))
        first += 2;
    while (first < end && !measure_piece(pen, end - 2, &next))
        end -= 2;
    if (first == end)
        return;
    Corner closing = float4_dot(gap, gap) < 1e-12F ? corner_between(pen, &next, &piece) : (Corner){0}, start = closing;
    for (uint32_t index = first + 2; index < end; index += 2) {
        if (measure_piece(pen, index, &next)) {
            Corner corner = corner_between(pen, &piece, &next);
            draw_piece(pen, &piece, start, corner);
            piece = next;
            start = corner;
        }
    }
    draw_piece(pen, &piece, start, closing);
}

void stream_joined_lines(Stream *stream, const Placement *placement)
{
    const Setup *setup = &stream->batch->setup;
    Pen pen = {stream, placement, setup_line_pixels(setup) / 2};
    const Mesh *mesh = placement->mesh;
    for (uint32_t first = 0, end = 2; end <= mesh->index_count; end += 2) {
        if (end == mesh->index_count || mesh->indices[end] != mesh->indices[end - 1]) {
            draw_strip(&pen, first, end);
            first = end;
        }
    }
}
