/* Text of both front ends. All but GLUT's stroke fonts is glyph pictures on billboards, one texel to a pixel. */
#include "record/machine.h"

static Mesh *glyph_mesh(Recorder *recorder, const TextQuad *quads, size_t count, int shift_x, int shift_y)
{
    MeshBuilder *builder = &recorder->block.builder;
    for (const TextQuad *quad = quads; quad < quads + count; quad++) {
        float left = (float)(quad->x + shift_x), right = left + (float)quad->width;
        float top = (float)-(quad->y + shift_y), bottom = top - (float)quad->height;
        Vertex *corners = array_extend(&builder->vertices, 4);
        corners[0] = (Vertex){.position = {left, bottom, 0, 1}, .uv = {quad->u0, quad->v1, 0, 1}};
        corners[1] = (Vertex){.position = {right, bottom, 0, 1}, .uv = {quad->u1, quad->v1, 0, 1}};
        corners[2] = (Vertex){.position = {right, top, 0, 1}, .uv = {quad->u1, quad->v0, 0, 1}};
        corners[3] = (Vertex){.position = {left, top, 0, 1}, .uv = {quad->u0, quad->v0, 0, 1}};
    }
    builder->attributes = MESH_UVS;
    mesh_builder_join(builder, JOIN_QUADS, NULL, 4 * count);
    return draws_keep_mesh(recorder, builder, 0);
}

static bool draw_text_run(Recorder *recorder, const Op *op, const TextQuad *quads, size_t count, Error *error)
{
    static const Environment CLEAR_AIR;
    TextExtent extent = recorder->text_layout.extent;
    int shift_x = -(int)lroundf(extent.width * (float)op->text.align / 2);
    int shift_y = op->text.is_label ? -(int)lroundf(extent.height / 2) : 0;
    Draw *draw = draws_add(recorder, op, glyph_mesh(recorder, quads, count, shift_x, shift_y), error);
    if (!draw)
        return false;
    BillboardState *own = billboard_state(recorder, draw, quads->texture);
    draw->flags |= DRAW_UNLIT | DRAW_TRANSLUCENT;
    own->pipeline.depth_test = own->pipeline.alpha_test = false;
    own->state.environment = &CLEAR_AIR;
    own->state.pass = scopes_pass(recorder, true);
    if (op->text.is_label || current_scope(recorder)->is_overlay) {
        matrix_translate(draw->matrix, op->text.position);
    } else {
        Rect area = recorder->state.viewport;
        matrix_copy(MATRIX_IDENTITY, draw->matrix);
        billboard_pin(recorder, own, (float)area.x + op->text.position[0],
                      (float)area.y + (float)area.height - op->text.position[1], 0.5F);
    }
    return draws_commit(recorder, draw);
}

TextStyle recorder_text_style(Recorder *recorder, float size)
{
    if (!recorder->style.font && !recorder->default_font)
        recorder->default_font = font_builtin(FONT_SANS);
    return (TextStyle){.font = recorder->style.font ? recorder->style.font : recorder->default_font,
                       .size = size * recorder->pixel_scale};
}

bool op_text(Recorder *recorder, const Op *op, Error *error)
{
    TextStyle style = recorder_text_style(recorder, op->text.size);
    style.align = op->text.align;
    if (!text_layout(&style, op->data, op->data_size, &recorder->text_layout, error))
        return false;
    const TextQuad *quads = recorder->text_layout.quads.items;
    size_t count = recorder->text_layout.quads.count;
    if (recorder->counts.vertices + 4 * count > MAX_VERTICES)
        return error_set(error, "more than %d characters in one frame; is a loop never ending?", MAX_VERTICES / 4);
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && quads[end].texture == quads[first].texture)
            continue;
        if (!draw_text_run(recorder, op, quads + first, end - first, error))
            return false;
        first = end;
    }
    return true;
}

static bool draw_bitmap(Recorder *recorder, const Op *op, const TextQuad *quad, Error *error)
{
    const RasterPosition *raster = &recorder->state.raster;
    Draw *draw = draws_add(recorder, op, glyph_mesh(recorder, quad, 1, 0, 0), error);
    if (!draw)
        return false;
    BillboardState *own = billboard_state(recorder, draw, quad->texture);
    raster_place(recorder, draw, own, floorf(raster->window[0] + 1e-4F), floorf(raster->window[1] + 1e-4F));
    /* GLUT's glyphs are all or nothing. Ours have soft edges, which are blended and must not hide what is behind. */
    if (!own->pipeline.blend)
        own->pipeline.blend_source = GL_SRC_ALPHA, own->pipeline.blend_destination = GL_ONE_MINUS_SRC_ALPHA;
    draw->color[3] = own->pipeline.blend ? draw->color[3] : 1;
    own->pipeline.blend = own->pipeline.alpha_test = true;
    own->pipeline.alpha_function = GL_GREATER;
    own->pipeline.alpha_reference = own->pipeline.logic_op_enabled ? 0.4F : 0.1F;
    return draws_commit(recorder, draw);
}

static bool draw_stroke_character(Recorder *recorder, const Op *op, Float4 advance, Error *error)
{
    Mesh *strokes = glut_font_strokes(&recorder->glut_glyphs, op->target, (int)op->name);
    if (strokes) {
        if (!op_mesh(recorder, &(Op){.resource = strokes}, error))
            return false;
        array_last(&recorder->frame->draws)->flags |= DRAW_AID;
    }
    return op_translate(recorder, &(Op){.vector = advance}, error);
}

bool op_character(Recorder *recorder, const Op *op, Error *error)
{
    Float4 advance = op->vector + (Float4){glut_font_advance(op->target, (int)op->name)};
    if (glut_font_is_stroke(op->target))
        return draw_stroke_character(recorder, op, advance, error);
    RasterPosition *raster = &recorder->state.raster;
    TextQuad quad;
    if (!raster->valid)
        return true;
    if (glut_font_bitmap(&recorder->glut_glyphs, op->target, (int)op->name, &quad) &&
        !draw_bitmap(recorder, op, &quad, error))
        return false;
    FLOAT4(raster->window) += advance;
    return true;
}
