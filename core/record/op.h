/* Everything a script can ask of the recorder, as plain values that a display list can store. */
#pragma once

#include "frame/frame.h"
#include "math/matrix.h"
#include "mesh/shape.h"

typedef struct Recorder Recorder;

enum {
    OP_IN_BLOCK = 1, /* allowed between begin and end */
    OP_AT_ONCE = 2,  /* carried out even while a display list is open, and never stored */
    OP_TRACED = 4,   /* leaves a Step while tracing */
    OP_MARKS = 8,    /* puts something in the picture */
};

/* Kind, handler, rules. The comments name the fields that each reads. */
// clang-format off
#define OP_KINDS(X) \
    X(OP_SITE, op_site, OP_IN_BLOCK)                        /* data: the CallSite of the ops that follow */ \
    X(OP_BOOKMARK, op_bookmark, OP_IN_BLOCK)                /* a place on the stage to go back to */ \
    X(OP_REJECTED, op_rejected, 0)                          /* name: the error code; data: the cause */ \
    X(OP_VERTEX, op_vertex, OP_IN_BLOCK | OP_MARKS)         /* vector */ \
    X(OP_COLOR, op_color, OP_IN_BLOCK)                      /* vector */ \
    X(OP_NORMAL, op_normal, OP_IN_BLOCK)                    /* vector */ \
    X(OP_UV, op_uv, OP_IN_BLOCK)                            /* vector */ \
    X(OP_EXTRA, op_extra, OP_IN_BLOCK)                      /* name: its ARRAY_ number; vector */ \
    X(OP_BEGIN, op_begin, OP_MARKS)                         /* name: a Join */ \
    X(OP_END, op_end, OP_IN_BLOCK | OP_TRACED | OP_MARKS)   /* name: 1 if it is a 2D shape */ \
    X(OP_SHAPE, op_shape, OP_TRACED | OP_MARKS)             /* shape */ \
    X(OP_ROD, op_rod, OP_TRACED | OP_MARKS)                 /* rod; name: the ShapeKind */ \
    X(OP_FLAT, op_flat, OP_TRACED | OP_MARKS)               /* vector: x, y, w, h; name: SHAPE_PLANE or SHAPE_DISK */ \
    X(OP_MESH, op_mesh, OP_TRACED | OP_MARKS)               /* resource: a Mesh */ \
    X(OP_DRAWABLE, op_drawable, OP_TRACED | OP_MARKS)       /* resource: a Drawable */ \
    X(OP_MAP, op_map, 0)                                    /* target; name: 1 or 2 parameters; data: a ControlMap */ \
    X(OP_MAP_GRID, op_map_grid, 0)                          /* name: as OP_MAP; data: a MapGrid */ \
    X(OP_EVALUATE, op_evaluate, OP_IN_BLOCK)                /* name: as OP_MAP; values; target: 1 if in grid steps */ \
    X(OP_EVALUATE_MESH, op_evaluate_mesh, OP_TRACED)        /* name: as OP_MAP; values: steps; target: the mode */ \
    X(OP_EVALUATED_VERTEX, op_evaluated_vertex, OP_IN_BLOCK) /* data: an EvaluatedVertex */ \
    X(OP_PART, op_part, 0)                                  /* data: a NodePart */ \
    X(OP_CLEAR, op_clear, OP_TRACED)                        /* name: the buffers */ \
    X(OP_ERASE, op_erase, OP_AT_ONCE) \
    X(OP_PUSH, op_push, OP_TRACED)                          /* data: a name, if any; name: PUSH_ flags */ \
    X(OP_POP, op_pop, 0) \
    X(OP_TRANSLATE, op_translate, OP_TRACED)                /* vector */ \
    X(OP_ROTATE, op_rotate, OP_TRACED)                      /* vector: the axis, then degrees */ \
    X(OP_SCALE, op_scale, OP_TRACED)                        /* vector */ \
    X(OP_MULTIPLY, op_multiply, OP_TRACED)                  /* data: a mat4 */ \
    X(OP_LOAD, op_load, OP_TRACED)                          /* data: a mat4, or none for the identity */ \
    X(OP_VOLUME, op_volume, OP_TRACED)                      /* volume; name: 1 for a frustum, 0 for a box */ \
    X(OP_NOTE_WORLD, op_note_world, 0)                      /* the modelview, if current, now maps from the world */ \
    X(OP_SET, op_set, 0)                                    /* family, target, name, values */ \
    X(OP_MATERIAL, op_material, OP_IN_BLOCK)                /* target: the face; name, values */ \
    X(OP_POLYGON_MODE, op_polygon_mode, 0)                  /* target: the face; name: the mode */ \
    X(OP_SET_AT_ONCE, op_set, OP_AT_ONCE)                   /* as OP_SET, for what lists do not keep */ \
    X(OP_CLIP_PLANE, op_clip_plane, 0)                      /* target, vector */ \
    X(OP_PUSH_ATTRIBUTES, op_push_attributes, 0)            /* name: the mask */ \
    X(OP_POP_ATTRIBUTES, op_pop_attributes, 0) \
    X(OP_PUSH_CLIENT, op_push_client_attributes, OP_AT_ONCE) /* name: the mask */ \
    X(OP_POP_CLIENT, op_pop_client_attributes, OP_AT_ONCE) \
    X(OP_ARRAY_POINTER, op_array_pointer, OP_AT_ONCE)       /* name: the ARRAY_ number; data: a ClientArray */ \
    X(OP_ARRAYS, op_arrays, OP_TRACED | OP_MARKS)           /* resource: a Mesh; data_size: its bytes */ \
    X(OP_POLYGON_STIPPLE, op_polygon_stipple, 0)            /* data: a flag for each pixel */ \
    X(OP_NAME, op_name, 0)                                  /* name: a NameChange; target: the name */ \
    X(OP_NEW_LIST, op_new_list, OP_AT_ONCE)                 /* target: the list; name: the mode */ \
    X(OP_END_LIST, op_end_list, OP_AT_ONCE) \
    X(OP_CALL_LIST, op_call_list, OP_IN_BLOCK | OP_TRACED)  /* target; name: 1 to add the list base */ \
    X(OP_DELETE_LISTS, op_delete_lists, OP_AT_ONCE)         /* target: the first; values: how many */ \
    X(OP_BIND_TEXTURE, op_bind_texture, 0)                  /* target, name */ \
    X(OP_TEXTURE_IMAGE, op_texture_image, 0)                /* target, image; name: 1 for a 1D call; data: pixels */ \
    X(OP_TEXTURE_PROXY, op_texture_image, OP_AT_ONCE)       /* the same, with no pixels */ \
    X(OP_TEXTURE_PART, op_texture_part, 0)                  /* the same */ \
    X(OP_MAKE_MIPMAPS, op_make_mipmaps, OP_AT_ONCE)         /* name: the target */ \
    X(OP_DELETE_TEXTURE, op_delete_texture, OP_AT_ONCE)     /* name */ \
    X(OP_RASTER_POSITION, op_raster_position, 0)            /* vector; name: 1 if in window coordinates */ \
    X(OP_BITMAP, op_bitmap, OP_TRACED | OP_MARKS)           /* bitmap; data: a flag for each pixel */ \
    X(OP_PIXELS, op_pixels, OP_TRACED | OP_MARKS)           /* image; data: pixels */ \
    X(OP_ACCUMULATE, op_accumulate, OP_TRACED)              /* name: the operation; values */ \
    X(OP_CHARACTER, op_character, OP_TRACED | OP_MARKS)     /* target: a GlutFont; name: the code; vector: added advance */ \
    X(OP_TEXT, op_text, OP_TRACED | OP_MARKS)               /* text; data: UTF-8 */ \
    X(OP_FONT, op_font, 0)                                  /* resource: a Font, or none */ \
    X(OP_IMAGE, op_image, 0)                                /* resource: a Texture, or none */ \
    X(OP_SURFACE, op_surface, 0)                            /* data: a SurfaceStyle */ \
    X(OP_SHADING, op_shading, 0)                            /* name: a Shading; target: 1 if lit */ \
    X(OP_LIGHT, op_light, 0)                                /* data: a Light, placed by the current transform */ \
    X(OP_FOG, op_fog, 0)                                    /* data: a Fog; see fog_resolve */ \
    X(OP_BACKGROUND, op_background, 0)                      /* vector */ \
    X(OP_CAMERA, op_camera, OP_TRACED)                      /* data: a Camera */ \
    X(OP_OPEN_VIEWPORT, op_open_viewport, OP_TRACED)        /* vector: x, y, w, h from the top left */ \
    X(OP_OPEN_OVERLAY, op_open_overlay, OP_TRACED)          /* volume; name: 1 to use it, 0 for pixels */ \
    X(OP_CLOSE, op_close, OP_IN_BLOCK)                      /* the innermost fenced push, viewport or overlay */
// clang-format on

#define OP_ENUMERATOR(kind, handler, rules) kind,
typedef enum { OP_KINDS(OP_ENUMERATOR) OP_KIND_COUNT } OpKind;

enum {
    PUSH_FENCE = 1, /* no pop takes it off: OP_CLOSE does, with all above it */
    PUSH_AID = 2,   /* what is drawn inside is no part of the model */
};

typedef enum { NAMES_EMPTY, NAMES_LOAD, NAMES_PUSH, NAMES_POP } NameChange;

/* Something that is drawn as it is at the time, even from the stage. */
typedef struct Drawable {
    Resource resource;
    bool (*draw)(struct Drawable *drawable, Recorder *recorder, Error *error); /* calls recorder_apply */
} Drawable;

typedef struct {
    Surface surface;
    bool has_ambient, has_diffuse; /* without them, the current colour serves */
} SurfaceStyle;

typedef struct {
    union {
        Float4 vector;
        double values[4];
        Shape shape;
        ViewVolume volume;
        struct {
            vec3 from, to;
            float radius;
        } rod;
        struct {
            int level, width, height;
            union {
                struct {
                    int border;
                    Enum internal_format;
                };
                struct {
                    int x, y; /* of a part, in its texture */
                };
            };
            int from_x, from_y;
            uint8_t kind; /* a PixelKind */
            bool is_copy; /* the pixels are the window's */
        } image;
        struct {
            int width, height;
            float origin[2], move[2];
        } bitmap;
        struct {
            vec3 position;
            float size;
            int align;
            bool is_label; /* placed by the camera; otherwise by the overlay, or in pixels */
        } text;
    };
    const void *data; /* borrowed, and aligned for its type: a display list copies `data_size` bytes */
    void *resource;   /* borrowed: a display list retains it */
    uint32_t data_size;
    Enum target, name;
    uint8_t kind;
    uint8_t family; /* a SettingFamily */
    bool toolkit;   /* by gfx's rules, which always act on the model transform; otherwise by OpenGL's */
} Op;

/* A push, a transform, a colour and a shape. It is never stored, as only a Drawable applies one. */
typedef struct {
    mat4 matrix;
    vec4 color;
    const char *name;         /* or NULL */
    const ScaledMesh *figure; /* or NULL */
    bool has_color, is_hidden;
    bool stays_open; /* until a pop, unless it is hidden */
} NodePart;
