/* The rows behind settings.h. Each table is searched from the top, so what programs set most comes first. */
#include "record/settings.h"
#include "record/state.h"

#include <GL/gl.h>

#define CHOICES(...)                                                                                                   \
    .choices = (const Enum[])                                                                                          \
    {                                                                                                                  \
        __VA_ARGS__, END_OF_CHOICES                                                                                    \
    }
#define FIELD(Type, gl_name, field, ...)                                                                               \
    {                                                                                                                  \
        .name = (gl_name), .offset = offsetof(Type, field), .size = sizeof(((Type *)0)->field), .type = __VA_ARGS__    \
    }
#define ROW(name, field, type, ...) FIELD(State, name, field, type, .attribute_bits = __VA_ARGS__)
#define ENUM(name, field, ...) ROW(name, field, SETTING_UNSIGNED, __VA_ARGS__)
#define SWITCH(name, field, bits) ROW(name, field, SETTING_BOOL, GL_ENABLE_BIT | (bits))
#define SAVED(field, bits) ROW(0, field, SETTING_BYTES, bits)

#define COMPARISONS CHOICES(GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS)
#define FACES CHOICES(GL_FRONT, GL_BACK, GL_FRONT_AND_BACK)
#define FACTORS                                                                                                        \
    CHOICES(GL_ZERO, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_ALPHA, \
            GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE)
#define STENCIL_OPS CHOICES(GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP)
#define LOGIC_OPS                                                                                                      \
    CHOICES(GL_CLEAR, GL_AND, GL_AND_REVERSE, GL_COPY, GL_AND_INVERTED, GL_NOOP, GL_XOR, GL_OR, GL_NOR, GL_EQUIV,      \
            GL_INVERT, GL_OR_REVERSE, GL_COPY_INVERTED, GL_OR_INVERTED, GL_NAND, GL_SET)
#define BUFFERS CHOICES(GL_FRONT, GL_BACK, GL_FRONT_AND_BACK, GL_FRONT_LEFT, GL_BACK_LEFT, GL_LEFT)
#define WRAPS CHOICES(GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT)

static const Setting GENERAL[] = {
    ENUM(GL_MATRIX_MODE, matrix_mode, GL_TRANSFORM_BIT, CHOICES(GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE)),
    ROW(GL_LINE_WIDTH, pipeline.line_width, SETTING_FLOAT, GL_LINE_BIT, VALUES_POSITIVE),
    ROW(GL_POINT_SIZE, pipeline.point_size, SETTING_FLOAT, GL_POINT_BIT, VALUES_POSITIVE),
    ENUM(GL_SHADE_MODEL, pipeline.shade_model, GL_LIGHTING_BIT, CHOICES(GL_SMOOTH, GL_FLAT)),
    ROW(GL_VIEWPORT, viewport, SETTING_INT, GL_VIEWPORT_BIT, VALUES_RECT),
    ROW(GL_DEPTH_RANGE, depth_range, SETTING_COLOR, GL_VIEWPORT_BIT, VALUES_CLAMPED),
    ROW(GL_SCISSOR_BOX, pipeline.scissor, SETTING_INT, GL_SCISSOR_BIT, VALUES_RECT),
    ENUM(GL_DEPTH_FUNC, pipeline.depth_function, GL_DEPTH_BUFFER_BIT, COMPARISONS),
    ROW(GL_DEPTH_WRITEMASK, pipeline.depth_write, SETTING_BOOL, GL_DEPTH_BUFFER_BIT),
    ROW(GL_DEPTH_CLEAR_VALUE, clear.depth, SETTING_COLOR, GL_DEPTH_BUFFER_BIT, VALUES_CLAMPED),
    ROW(GL_COLOR_CLEAR_VALUE, clear.color, SETTING_COLOR, GL_COLOR_BUFFER_BIT, VALUES_CLAMPED),
    ROW(GL_COLOR_WRITEMASK, pipeline.color_write, SETTING_BOOL, GL_COLOR_BUFFER_BIT),
    ENUM(GL_BLEND_SRC, pipeline.blend_source, GL_COLOR_BUFFER_BIT, .followers = 1, FACTORS),
    ENUM(GL_BLEND_DST, pipeline.blend_destination, GL_COLOR_BUFFER_BIT, FACTORS),
    ENUM(GL_ALPHA_TEST_FUNC, pipeline.alpha_function, GL_COLOR_BUFFER_BIT, .followers = 1, COMPARISONS),
    ROW(GL_ALPHA_TEST_REF, pipeline.alpha_reference, SETTING_COLOR, GL_COLOR_BUFFER_BIT, VALUES_CLAMPED),
    ENUM(GL_LOGIC_OP_MODE, pipeline.logic_op, GL_COLOR_BUFFER_BIT, LOGIC_OPS),
    ENUM(GL_DRAW_BUFFER, inert.draw_buffer, GL_COLOR_BUFFER_BIT, BUFFERS),
    ENUM(GL_READ_BUFFER, inert.read_buffer, GL_PIXEL_MODE_BIT, BUFFERS),
    ENUM(GL_CULL_FACE_MODE, pipeline.cull_face, GL_POLYGON_BIT, FACES),
    ENUM(GL_FRONT_FACE, pipeline.front_face, GL_POLYGON_BIT, CHOICES(GL_CCW, GL_CW)),
    ENUM(GL_POLYGON_MODE, pipeline.polygon_mode, GL_POLYGON_BIT, CHOICES(GL_FILL, GL_LINE, GL_POINT)),
    ROW(GL_POLYGON_OFFSET_FACTOR, pipeline.offset_factor, SETTING_FLOAT, GL_POLYGON_BIT, .followers = 1),
    ROW(GL_POLYGON_OFFSET_UNITS, pipeline.offset_units, SETTING_FLOAT, GL_POLYGON_BIT),
    ENUM(GL_COLOR_MATERIAL_FACE, pipeline.color_material_face, GL_LIGHTING_BIT, .followers = 1, FACES),
    ENUM(GL_COLOR_MATERIAL_PARAMETER, pipeline.color_material_mode, GL_LIGHTING_BIT,
         CHOICES(GL_AMBIENT_AND_DIFFUSE, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION)),
    ENUM(GL_STENCIL_FUNC, pipeline.stencil.function, GL_STENCIL_BUFFER_BIT, .followers = 2, COMPARISONS),
    ROW(GL_STENCIL_REF, pipeline.stencil.reference, SETTING_INT, GL_STENCIL_BUFFER_BIT),
    ENUM(GL_STENCIL_VALUE_MASK, pipeline.stencil.compared_bits, GL_STENCIL_BUFFER_BIT),
    ENUM(GL_STENCIL_FAIL, pipeline.stencil.on_fail, GL_STENCIL_BUFFER_BIT, .followers = 2, STENCIL_OPS),
    ENUM(GL_STENCIL_PASS_DEPTH_FAIL, pipeline.stencil.on_depth_fail, GL_STENCIL_BUFFER_BIT, STENCIL_OPS),
    ENUM(GL_STENCIL_PASS_DEPTH_PASS, pipeline.stencil.on_pass, GL_STENCIL_BUFFER_BIT, STENCIL_OPS),
    ENUM(GL_STENCIL_WRITEMASK, pipeline.stencil.written_bits, GL_STENCIL_BUFFER_BIT),
    ROW(GL_STENCIL_CLEAR_VALUE, clear.stencil, SETTING_INT, GL_STENCIL_BUFFER_BIT),
    ENUM(GL_LIST_BASE, list_base, GL_LIST_BIT),
    ENUM(GL_TEXTURE_BINDING_2D, texture.bound_2d, GL_TEXTURE_BIT),
    ROW(GL_CURRENT_COLOR, current.color, SETTING_COLOR, GL_CURRENT_BIT),
    ROW(GL_CURRENT_NORMAL, current.normal, SETTING_COLOR, GL_CURRENT_BIT),
    ROW(GL_CURRENT_TEXTURE_COORDS, current.uv, SETTING_FLOAT, GL_CURRENT_BIT),
    ROW(GL_CURRENT_RASTER_POSITION, raster.window, SETTING_FLOAT, 0),
    ROW(GL_CURRENT_RASTER_POSITION_VALID, raster.valid, SETTING_BOOL, 0),
    ROW(GL_CURRENT_RASTER_COLOR, raster.color, SETTING_COLOR, 0),
    ROW(GL_MAP1_GRID_SEGMENTS, evaluation.grids[0].segments[0], SETTING_INT, GL_EVAL_BIT),
    ROW(GL_MAP1_GRID_DOMAIN, evaluation.grids[0].domain[0], SETTING_FLOAT, GL_EVAL_BIT),
    ROW(GL_MAP2_GRID_SEGMENTS, evaluation.grids[1].segments, SETTING_INT, GL_EVAL_BIT),
    ROW(GL_MAP2_GRID_DOMAIN, evaluation.grids[1].domain, SETTING_FLOAT, GL_EVAL_BIT),
    SAVED(raster, GL_CURRENT_BIT),
    SAVED(material, GL_LIGHTING_BIT),
    SAVED(environment.lights, GL_LIGHTING_BIT),
    SAVED(environment.clip_planes, GL_TRANSFORM_BIT),
    {.size = 0},
};

#define LIGHT_SWITCH(n) SWITCH(GL_LIGHT0 + (n), environment.lights[n].enabled, GL_LIGHTING_BIT)
#define PLANE_SWITCH(n) SWITCH(GL_CLIP_PLANE0 + (n), environment.clip_plane_enabled[n], GL_TRANSFORM_BIT)
#define MAP_SWITCHES(n)                                                                                                \
    SWITCH(GL_MAP1_COLOR_4 + (n), evaluation.enabled[0][n], GL_EVAL_BIT),                                              \
        SWITCH(GL_MAP2_COLOR_4 + (n), evaluation.enabled[1][n], GL_EVAL_BIT)

static const Setting SWITCHES[] = {
    SWITCH(GL_LIGHTING, pipeline.lighting, GL_LIGHTING_BIT),
    SWITCH(GL_TEXTURE_2D, texture.enabled_2d, GL_TEXTURE_BIT),
    SWITCH(GL_DEPTH_TEST, pipeline.depth_test, GL_DEPTH_BUFFER_BIT),
    SWITCH(GL_BLEND, pipeline.blend, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_CULL_FACE, pipeline.cull, GL_POLYGON_BIT),
    SWITCH(GL_COLOR_MATERIAL, pipeline.color_material, GL_LIGHTING_BIT),
    SWITCH(GL_NORMALIZE, pipeline.normalize, GL_TRANSFORM_BIT),
    SWITCH(GL_RESCALE_NORMAL, pipeline.rescale_normal, GL_TRANSFORM_BIT),
    SWITCH(GL_FOG, environment.fog.enabled, GL_FOG_BIT),
    LIGHT_SWITCH(0),
    LIGHT_SWITCH(1),
    LIGHT_SWITCH(2),
    LIGHT_SWITCH(3),
    LIGHT_SWITCH(4),
    LIGHT_SWITCH(5),
    LIGHT_SWITCH(6),
    LIGHT_SWITCH(7),
    PLANE_SWITCH(0),
    PLANE_SWITCH(1),
    PLANE_SWITCH(2),
    PLANE_SWITCH(3),
    PLANE_SWITCH(4),
    PLANE_SWITCH(5),
    SWITCH(GL_SCISSOR_TEST, pipeline.scissor_test, GL_SCISSOR_BIT),
    SWITCH(GL_STENCIL_TEST, pipeline.stencil.enabled, GL_STENCIL_BUFFER_BIT),
    SWITCH(GL_ALPHA_TEST, pipeline.alpha_test, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_COLOR_LOGIC_OP, pipeline.logic_op_enabled, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_POINT_SMOOTH, pipeline.point_smooth, GL_POINT_BIT),
    SWITCH(GL_LINE_SMOOTH, pipeline.line_smooth, GL_LINE_BIT),
    SWITCH(GL_POLYGON_OFFSET_FILL, pipeline.offset_fill, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_LINE, pipeline.offset_line, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_POINT, pipeline.offset_point, GL_POLYGON_BIT),
    SWITCH(GL_MULTISAMPLE, pipeline.multisample, GL_MULTISAMPLE_BIT),
    SWITCH(GL_POLYGON_SMOOTH, inert.polygon_smooth, GL_POLYGON_BIT),
    SWITCH(GL_DITHER, inert.dither, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_AUTO_NORMAL, evaluation.auto_normal, GL_EVAL_BIT),
    MAP_SWITCHES(0),
    MAP_SWITCHES(1),
    MAP_SWITCHES(2),
    MAP_SWITCHES(3),
    MAP_SWITCHES(4),
    MAP_SWITCHES(5),
    MAP_SWITCHES(6),
    MAP_SWITCHES(7),
    MAP_SWITCHES(8),
    {.size = 0},
};

static const Setting FOG[] = {
    ENUM(GL_FOG_MODE, environment.fog.mode, GL_FOG_BIT, CHOICES(GL_LINEAR, GL_EXP, GL_EXP2)),
    ROW(GL_FOG_COLOR, environment.fog.color, SETTING_COLOR, GL_FOG_BIT, VALUES_CLAMPED),
    ROW(GL_FOG_DENSITY, environment.fog.density, SETTING_FLOAT, GL_FOG_BIT, VALUES_NOT_NEGATIVE),
    ROW(GL_FOG_START, environment.fog.start, SETTING_FLOAT, GL_FOG_BIT),
    ROW(GL_FOG_END, environment.fog.end, SETTING_FLOAT, GL_FOG_BIT),
    {.size = 0},
};

static const Setting LIGHT_MODEL[] = {
    ROW(GL_LIGHT_MODEL_AMBIENT, environment.ambient, SETTING_COLOR, GL_LIGHTING_BIT),
    ROW(GL_LIGHT_MODEL_LOCAL_VIEWER, environment.local_viewer, SETTING_BOOL, GL_LIGHTING_BIT),
    ROW(GL_LIGHT_MODEL_TWO_SIDE, environment.two_sided, SETTING_BOOL, GL_LIGHTING_BIT),
    ENUM(GL_LIGHT_MODEL_COLOR_CONTROL, environment.color_control, GL_LIGHTING_BIT,
         CHOICES(GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR)),
    {.size = 0},
};

#define HINT(name, n) ENUM(name, inert.hints[n], GL_HINT_BIT, CHOICES(GL_DONT_CARE, GL_FASTEST, GL_NICEST))

static const Setting HINTS[] = {
    HINT(GL_PERSPECTIVE_CORRECTION_HINT, 0), HINT(GL_POINT_SMOOTH_HINT, 1), HINT(GL_LINE_SMOOTH_HINT, 2),
    HINT(GL_POLYGON_SMOOTH_HINT, 3),         HINT(GL_FOG_HINT, 4),          {0},
};

static const Setting PIXEL_STORE[] = {
    ROW(GL_UNPACK_ALIGNMENT, unpack.alignment, SETTING_INT, 0, CHOICES(1, 2, 4, 8)),
    ROW(GL_UNPACK_ROW_LENGTH, unpack.row_length, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_UNPACK_SKIP_ROWS, unpack.skip_rows, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_UNPACK_SKIP_PIXELS, unpack.skip_pixels, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_UNPACK_SWAP_BYTES, unpack.swap_bytes, SETTING_BOOL, 0),
    ROW(GL_UNPACK_LSB_FIRST, inert.unpack_lsb_first, SETTING_BOOL, 0),
    ROW(GL_PACK_ALIGNMENT, pack.alignment, SETTING_INT, 0, CHOICES(1, 2, 4, 8)),
    ROW(GL_PACK_ROW_LENGTH, pack.row_length, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_PACK_SKIP_ROWS, pack.skip_rows, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_PACK_SKIP_PIXELS, pack.skip_pixels, SETTING_INT, 0, VALUES_NOT_NEGATIVE),
    ROW(GL_PACK_SWAP_BYTES, pack.swap_bytes, SETTING_BOOL, 0),
    ROW(GL_PACK_LSB_FIRST, inert.pack_lsb_first, SETTING_BOOL, 0),
    {.size = 0},
};

static const Setting TEXTURE_ENVIRONMENT[] = {
    ENUM(GL_TEXTURE_ENV_MODE, texture.mode, GL_TEXTURE_BIT,
         CHOICES(GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD)),
    ROW(GL_TEXTURE_ENV_COLOR, texture.color, SETTING_COLOR, GL_TEXTURE_BIT, VALUES_CLAMPED),
    {.size = 0},
};

static const Setting LIGHT[] = {
    FIELD(Light, GL_POSITION, position, SETTING_FLOAT),
    FIELD(Light, GL_AMBIENT, ambient, SETTING_COLOR),
    FIELD(Light, GL_DIFFUSE, diffuse, SETTING_COLOR),
    FIELD(Light, GL_SPECULAR, specular, SETTING_COLOR),
    FIELD(Light, GL_SPOT_DIRECTION, spot_direction, SETTING_FLOAT),
    FIELD(Light, GL_SPOT_EXPONENT, spot_exponent, SETTING_FLOAT, .range = VALUES_EXPONENT),
    FIELD(Light, GL_SPOT_CUTOFF, spot_cutoff_degrees, SETTING_FLOAT, .range = VALUES_CUTOFF),
    FIELD(Light, GL_CONSTANT_ATTENUATION, attenuation[0], SETTING_FLOAT, .range = VALUES_NOT_NEGATIVE),
    FIELD(Light, GL_LINEAR_ATTENUATION, attenuation[1], SETTING_FLOAT, .range = VALUES_NOT_NEGATIVE),
    FIELD(Light, GL_QUADRATIC_ATTENUATION, attenuation[2], SETTING_FLOAT, .range = VALUES_NOT_NEGATIVE),
    {.size = 0},
};

static const Setting MATERIAL[] = {
    FIELD(Surface, GL_AMBIENT_AND_DIFFUSE, diffuse, SETTING_COLOR),
    FIELD(Surface, GL_AMBIENT, ambient, SETTING_COLOR),
    FIELD(Surface, GL_DIFFUSE, diffuse, SETTING_COLOR),
    FIELD(Surface, GL_SPECULAR, specular, SETTING_COLOR),
    FIELD(Surface, GL_EMISSION, emission, SETTING_COLOR),
    FIELD(Surface, GL_SHININESS, shininess, SETTING_FLOAT, .range = VALUES_EXPONENT),
    {.size = 0},
};

static const Setting SAMPLER[] = {
    FIELD(Sampler, GL_TEXTURE_MIN_FILTER, min_filter, SETTING_UNSIGNED,
          CHOICES(GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                  GL_LINEAR_MIPMAP_LINEAR)),
    FIELD(Sampler, GL_TEXTURE_MAG_FILTER, mag_filter, SETTING_UNSIGNED, CHOICES(GL_NEAREST, GL_LINEAR)),
    FIELD(Sampler, GL_TEXTURE_WRAP_S, wrap[0], SETTING_UNSIGNED, WRAPS),
    FIELD(Sampler, GL_TEXTURE_WRAP_T, wrap[1], SETTING_UNSIGNED, WRAPS),
    FIELD(Sampler, GL_TEXTURE_BORDER_COLOR, border_color, SETTING_COLOR, .range = VALUES_CLAMPED),
    FIELD(Sampler, GL_TEXTURE_BASE_LEVEL, base_level, SETTING_INT, .range = VALUES_NOT_NEGATIVE),
    FIELD(Sampler, GL_TEXTURE_MAX_LEVEL, max_level, SETTING_INT, .range = VALUES_NOT_NEGATIVE),
    {.size = 0},
};

const Setting *settings_of(SettingFamily family)
{
    static const Setting *const TABLES[SETTINGS_FAMILY_COUNT] = {
        GENERAL, SWITCHES, FOG, LIGHT_MODEL, HINTS, PIXEL_STORE, TEXTURE_ENVIRONMENT, LIGHT, MATERIAL, SAMPLER,
    };
    return TABLES[family];
}
