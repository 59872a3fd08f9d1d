#include "render/batch.h"

#include <epoxy/gl.h>

/* One buffer is filled from end to end and then replaced, so the driver never waits for a part that is in use. */
enum { BUFFER_BYTES = sizeof(((Batch *)0)->vertices) + sizeof(((Batch *)0)->indices) + 16 };

enum { PIXELS_PER_FLUSH = 200000, PIXELS_PER_INDEX = 30, FEWEST_FLUSHED_INDICES = 300 };

Batch *batch_new(void)
{
    Batch *batch = memory_zeroed(1, sizeof *batch);
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, BUFFER_BYTES, NULL, GL_STREAM_DRAW);
    return batch;
}

void batch_free(Batch *batch)
{
    programs_free(&batch->programs);
    uploads_free(&batch->uploads);
    glDeleteBuffers(1, &batch->buffer);
    glDeleteVertexArrays(1, &batch->vertex_array);
    free(batch);
}

/* Returns where in the buffer the vertices are. The indices follow them. */
static size_t upload(Batch *batch, size_t vertex_bytes)
{
    size_t index_bytes = batch->index_count * sizeof *batch->indices, bytes = (vertex_bytes + index_bytes + 15) & ~15UL;
    bool is_full = batch->buffer_used + bytes > BUFFER_BYTES;
    batch->buffer_used = is_full ? 0 : batch->buffer_used;
    GLbitfield freshness =
        is_full ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT;
    size_t start = batch->buffer_used;
    char *mapped = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)start, (GLsizeiptr)bytes, GL_MAP_WRITE_BIT | freshness);
    if (mapped) {
        memcpy(mapped, batch->vertices, vertex_bytes);
        memcpy(mapped + vertex_bytes, batch->indices, index_bytes);
        glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    batch->buffer_used += bytes;
    return start;
}

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers
}

static bool is_present(const VertexLayout *layout, GLuint location)
{
    enum { FIRST_MATERIAL = 5, FIRST_LATER_UV = 13 };
    if (location < FIRST_MATERIAL)
        return (const bool[]){true, true, layout->normal, layout->eye_position, layout->uv}[location];
    return location < FIRST_LATER_UV ? location - FIRST_MATERIAL < 4U * layout->material_sides
                                     : location - FIRST_LATER_UV < layout->later_uvs;
}

static void point_at_vertices(const VertexLayout *layout, size_t start)
{
    for (GLuint location = 0; location < BATCH_LONGEST_VERTEX; location++) {
        if (!is_present(layout, location)) {
            glDisableVertexAttribArray(location);
            continue;
        }
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, layout->length * (GLsizei)sizeof(Float4),
                              buffer_offset(start));
        start += sizeof(Float4);
    }
}

static void submit(Batch *batch)
{
    static const GLenum MODES[] = {
        [PRIMITIVE_POINTS] = GL_POINTS, [PRIMITIVE_LINES] = GL_LINES, [PRIMITIVE_TRIANGLES] = GL_TRIANGLES};
    const Setup *setup = &batch->setup;
    if (!programs_use(&batch->programs, &batch->defines, &batch->uniforms, &batch->failure) ||
        (setup->is_textured && !uploads_bind(&batch->uploads, setup->texturing, &batch->failure))) {
        batch->has_failed = true;
        return;
    }
    setup_apply(setup);
    size_t vertex_bytes = (size_t)batch->vertex_count * batch->layout.length * sizeof(Float4);
    size_t start = upload(batch, vertex_bytes);
    point_at_vertices(&batch->layout, start);
    glDrawRangeElements(setup->variant.lines_as_quads ? GL_TRIANGLES : MODES[setup->variant.primitive], 0,
                        batch->vertex_count - 1, (GLsizei)batch->index_count, GL_UNSIGNED_SHORT,
                        buffer_offset(start + vertex_bytes));
    batch->unflushed_pixels += (float)batch->index_count * PIXELS_PER_INDEX;
}

void batch_draw(Batch *batch)
{
    if (batch->index_count > 0 && !batch->has_failed)
        submit(batch);
    batch->vertex_count = batch->index_count = 0;
    if (batch->unflushed_pixels >= PIXELS_PER_FLUSH) {
        glFlush();
        batch->unflushed_pixels = 0;
    }
}

void batch_note_pixels(Batch *batch, float pixels)
{
    batch->unflushed_pixels += pixels;
    if (batch->unflushed_pixels >= PIXELS_PER_FLUSH && batch->index_count >= FEWEST_FLUSHED_INDICES)
        batch_draw(batch);
}

static void describe(Batch *batch)
{
    shader_inputs(&batch->setup, &batch->defines, &batch->uniforms);
    const Defines *defines = &batch->defines;
    bool per_pixel = defines->LIT && defines->SHADING != SHADING_PER_VERTEX;
    VertexLayout layout = {
        .normal = defines->LIT || defines->COLOR_SUM || defines->FOG_COORDINATE,
        .eye_position = per_pixel || defines->NEAR_LIGHTS || defines->LOCAL_VIEWER || defines->FOG_MODE ||
                        defines->CLIP_PLANE_COUNT || batch->setup.has_effects,
        .uv = defines->TEXTURE_COUNT,
        .later_uvs = (uint8_t)(defines->TEXTURE_COUNT - (defines->TEXTURE_COUNT > 0)),
        .has_effects = batch->setup.has_effects || defines->TEXTURE_COUNT > 1,
    };
    if (defines->MATERIAL_VARIES)
        layout.material_sides = !per_pixel && (defines->TWO_SIDED || defines->BACK_SIDE) ? 2 : 1;
    layout.length = 2 + layout.normal + layout.eye_position + layout.uv + 4 * layout.material_sides + layout.later_uvs;
    batch->layout = layout;
    batch->is_described = true;
}

/* Makes `ours` equal to `theirs`, unless that is the block that it is known to equal already. */
static void adopt(Batch *batch, void *ours, const void *theirs, const void *known, size_t size)
{
    if (theirs == known || memcmp(ours, theirs, size) == 0)
        return;
    batch_draw(batch);
    memcpy(ours, theirs, size);
    batch->is_described = false;
}

void batch_change(Batch *batch, const DrawState *state, Variant variant)
{
    static const DrawState UNKNOWN;
    Setup *setup = &batch->setup;
    bool same_variant = memcmp(&variant, &setup->variant, sizeof variant) == 0;
    const DrawState *known = batch->state && same_variant ? batch->state : &UNKNOWN;
    bool is_textured = state->texturing && !(variant.flags & DRAW_TOOLKIT && variant.primitive != PRIMITIVE_TRIANGLES);
    adopt(batch, &setup->variant, &variant, NULL, sizeof variant);
    adopt(batch, &setup->is_textured, &is_textured, NULL, sizeof is_textured);
    adopt(batch, &setup->pipeline, state->pipeline, known->pipeline, sizeof(Pipeline));
    adopt(batch, &setup->environment, state->environment, known->environment, sizeof(Environment));
    adopt(batch, &setup->view.viewport, &state->view->viewport, NULL, sizeof(Rect));
    adopt(batch, setup->view.depth_range, state->view->depth_range, NULL, sizeof setup->view.depth_range);
    if (is_textured)
        adopt(batch, setup->texturing, state->texturing, known->texturing,
              (1U + state->texturing->followers) * sizeof(Texturing));
    adopt(batch, &setup->has_effects, &(bool){state->effects != NULL}, NULL, sizeof(bool));
    if (state->effects)
        adopt(batch, &setup->effects, state->effects, known->effects, sizeof(Effects));
    if (setup_is_lit(setup)) {
        adopt(batch, setup->view.eye_from_scene, state->view->eye_from_scene, NULL, sizeof(mat4));
        if (setup->pipeline.shading == SHADING_DEPTH)
            adopt(batch, setup->view.shaded_depths, state->view->shaded_depths, NULL, sizeof setup->view.shaded_depths);
        if (!variant.material_varies)
            adopt(batch, &setup->material, state->materials, NULL, sizeof(Material));
    }
    if (!batch->is_described)
        describe(batch);
    batch->state = state;
}
