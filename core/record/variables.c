/* Sets, reads, saves and restores the variables that settings.h describes. */
#include "record/machine.h"

enum { MOST_SAVED_ATTRIBUTES = 16 };

#define LIES_IN(offset, field)                                                                                         \
    ((offset) >= offsetof(State, field) && (offset) < offsetof(State, field) + sizeof(((State *)0)->field))

/* Call before the variable at that offset in the state changes. */
static void touch(Recorder *recorder, size_t offset)
{
    if (LIES_IN(offset, pipeline))
        groups_edit(recorder, STALE_PIPELINE);
    else if (LIES_IN(offset, material))
        groups_edit(recorder, STALE_MATERIAL);
    else if (LIES_IN(offset, environment))
        recorder->stale |= STALE_ENVIRONMENT;
    else if (LIES_IN(offset, texture))
        recorder->stale |= STALE_TEXTURING;
    else if (LIES_IN(offset, viewport) || LIES_IN(offset, depth_range))
        recorder->stale |= STALE_VIEW;
}

static void settle_tracked_color(Recorder *recorder)
{
    groups_edit(recorder, STALE_MATERIAL);
    state_track_color(&recorder->state);
}

/* What the family's offsets count from, or NULL if `target` names nothing. */
static void *base_of(Recorder *recorder, SettingFamily family, Enum target, Error *error)
{
    State *state = &recorder->state;
    if (family < SETTINGS_TEXTURE_ENVIRONMENT || (family == SETTINGS_TEXTURE_ENVIRONMENT && target == GL_TEXTURE_ENV))
        return state;
    if (family == SETTINGS_LIGHT && target >= GL_LIGHT0 && target < GL_LIGHT0 + MAX_LIGHTS)
        return &state->environment.lights[target - GL_LIGHT0];
    if (family == SETTINGS_MATERIAL && (target == GL_FRONT || target == GL_BACK))
        return &state->material.sides[target == GL_BACK];
    if (family == SETTINGS_SAMPLER && target == GL_TEXTURE_2D)
        return &textures_bound(recorder)->sampler;
    error_reject(error, GL_INVALID_ENUM, "0x%04X is not a first argument that it takes", target);
    return NULL;
}

static const Setting *find(SettingFamily family, Enum name, Error *error)
{
    const Setting *setting = setting_find(family, name);
    if (!setting)
        error_reject(error, GL_INVALID_ENUM, "0x%04X is not a name that it takes", name);
    return setting;
}

/* A light stays where the modelview matrix put it. */
static void place_light(Recorder *recorder, Light *light, Enum name)
{
    const vec4 *modelview = model_top(recorder)->matrix;
    if (name == GL_POSITION)
        FLOAT4(light->position) = matrix_apply(modelview, FLOAT4(light->position));
    if (name == GL_SPOT_DIRECTION)
        float4_store(matrix_apply(modelview, float4_direction(light->spot_direction)), light->spot_direction);
    recorder->stale |= STALE_ENVIRONMENT;
}

bool op_set(Recorder *recorder, const Op *op, Error *error)
{
    void *base = base_of(recorder, op->family, op->target, error);
    const Setting *setting = base ? find(op->family, op->name, error) : NULL;
    if (!setting || !setting_check(setting, op->values, error))
        return false;
    if (op->name == GL_COLOR_MATERIAL || op->name == GL_COLOR_MATERIAL_FACE)
        settle_tracked_color(recorder);
    if (base == &recorder->state)
        touch(recorder, setting->offset);
    setting_store(setting, base, op->values);
    if (op->family == SETTINGS_LIGHT)
        place_light(recorder, base, op->name);
    if (op->family == SETTINGS_SAMPLER)
        recorder->stale |= STALE_TEXTURING;
    recorder->revision += op->toolkit;
    return true;
}

static bool check_face(Enum face, Error *error)
{
    return face == GL_FRONT || face == GL_BACK || face == GL_FRONT_AND_BACK ||
           error_reject(error, GL_INVALID_ENUM, "0x%04X should be GL_FRONT, GL_BACK or GL_FRONT_AND_BACK", face);
}

static bool names_side(Enum face, int side)
{
    return face != (side == SIDE_FRONT ? GL_BACK : GL_FRONT);
}

bool op_material(Recorder *recorder, const Op *op, Error *error)
{
    const Setting *setting = check_face(op->target, error) ? find(SETTINGS_MATERIAL, op->name, error) : NULL;
    if (!setting || !setting_check(setting, op->values, error))
        return false;
    Material *material = &recorder->state.material, before = *material;
    groups_edit(recorder, STALE_MATERIAL);
    for (int side = SIDE_FRONT; side <= SIDE_BACK; side++) {
        if (!names_side(op->target, side))
            continue;
        setting_store(setting, &material->sides[side], op->values);
        if (op->name == GL_AMBIENT_AND_DIFFUSE)
            FLOAT4(material->sides[side].ambient) = FLOAT4(material->sides[side].diffuse);
    }
    block_note_material(recorder, &before);
    return true;
}

bool op_polygon_mode(Recorder *recorder, const Op *op, Error *error)
{
    const double modes[] = {op->name, op->name};
    if (!check_face(op->target, error) || !setting_check(setting_find(SETTINGS_GENERAL, GL_POLYGON_MODE), modes, error))
        return false;
    groups_edit(recorder, STALE_PIPELINE);
    for (int side = SIDE_FRONT; side <= SIDE_BACK; side++) {
        if (names_side(op->target, side))
            recorder->state.pipeline.polygon_mode[side] = op->name;
    }
    return true;
}

bool op_clip_plane(Recorder *recorder, const Op *op, Error *error)
{
    if (op->target < GL_CLIP_PLANE0 || op->target >= GL_CLIP_PLANE0 + MAX_CLIP_PLANES)
        return error_reject(error, GL_INVALID_ENUM, "0x%04X should be one of GL_CLIP_PLANE0 to GL_CLIP_PLANE5",
                            op->target);
    mat4 inverse;
    if (!matrix_invert(model_top(recorder)->matrix, inverse))
        matrix_copy(MATRIX_IDENTITY, inverse);
    float *plane = recorder->state.environment.clip_planes[op->target - GL_CLIP_PLANE0];
    for (int i = 0; i < 4; i++)
        plane[i] = float4_dot(op->vector, FLOAT4(inverse[i])) + op->vector[3] * inverse[i][3];
    recorder->stale |= STALE_ENVIRONMENT;
    return true;
}

bool op_push_attributes(Recorder *recorder, const Op *op, Error *error)
{
    if (recorder->attributes.count >= MOST_SAVED_ATTRIBUTES)
        return error_reject(error, GL_STACK_OVERFLOW, "the stack is full at %d; is a glPopAttrib missing?",
                            MOST_SAVED_ATTRIBUTES);
    settle_tracked_color(recorder);
    array_push(&recorder->attributes, (struct SavedAttributes){recorder->state, op->name});
    return true;
}

bool op_pop_attributes(Recorder *recorder, const Op *op, Error *error)
{
    (void)op;
    if (recorder->attributes.count == 0)
        return error_reject(error, GL_STACK_UNDERFLOW, "one pop too many: there is no glPushAttrib left to undo");
    settle_tracked_color(recorder);
    const struct SavedAttributes *saved = &recorder->attributes.items[--recorder->attributes.count];
    for (int family = 0; family <= SETTINGS_TEXTURE_ENVIRONMENT; family++) {
        for (const Setting *row = settings_of(family); row->size; row++) {
            char *now = (char *)&recorder->state + row->offset;
            const char *then = (const char *)&saved->state + row->offset;
            if (row->attribute_bits & saved->mask && memcmp(now, then, row->size) != 0) {
                touch(recorder, row->offset);
                memcpy(now, then, row->size);
            }
        }
    }
    return true;
}

int variables_get(Recorder *recorder, SettingFamily family, Enum target, Enum name, double values[16], Error *error)
{
    const void *base = base_of(recorder, family, target, error);
    const Setting *setting = base ? find(family, name, error) : NULL;
    if (!setting)
        return 0;
    if (family == SETTINGS_MATERIAL)
        settle_tracked_color(recorder);
    setting_load(setting, base, values);
    return setting_count(setting);
}
