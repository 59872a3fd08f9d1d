/* OpenGL's texture objects, and which texture a draw gets. */
#include "record/machine.h"

#include <stb_ds.h>
#include <sys/param.h>

/* The pointer lasts until another name is used. */
static TextureObject *object_named(Recorder *recorder, uint32_t name)
{
    Textures *textures = &recorder->textures;
    if (stbds_hmgeti(textures->by_name, name) < 0)
        stbds_hmput(textures->by_name, name, ((TextureObject){.sampler = DEFAULT_SAMPLER}));
    return &stbds_hmgetp(textures->by_name, name)->value;
}

TextureObject *textures_bound(Recorder *recorder)
{
    return object_named(recorder, recorder->state.texture.bound_2d);
}

uint32_t recorder_new_texture(Recorder *recorder)
{
    Textures *textures = &recorder->textures;
    uint32_t name;
    do
        name = ++textures->next_name;
    while (name == 0 || stbds_hmgeti(textures->by_name, name) >= 0);
    object_named(recorder, name);
    return name;
}

bool recorder_is_texture(Recorder *recorder, uint32_t name)
{
    return name != 0 && stbds_hmget(recorder->textures.by_name, name).was_bound;
}

static bool check_target(Enum target, Error *error)
{
    return target == GL_TEXTURE_2D || error_reject(error, GL_INVALID_ENUM, "0x%04X should be GL_TEXTURE_2D", target);
}

bool op_bind_texture(Recorder *recorder, const Op *op, Error *error)
{
    if (!check_target(op->target, error))
        return false;
    recorder->state.texture.bound_2d = op->name;
    textures_bound(recorder)->was_bound = true;
    recorder->stale |= STALE_TEXTURING;
    return true;
}

bool op_delete_texture(Recorder *recorder, const Op *op, Error *error)
{
    (void)error;
    uint32_t name = op->name;
    if (name == 0)
        return true;
    resource_release(stbds_hmget(recorder->textures.by_name, name).texture);
    (void)stbds_hmdel(recorder->textures.by_name, name);
    if (recorder->state.texture.bound_2d == name)
        recorder->state.texture.bound_2d = 0;
    recorder->stale |= STALE_TEXTURING;
    return true;
}

static bool check_image(const Op *op, Error *error)
{
    int level = op->image.level, border = op->image.border;
    if (!check_target(op->target, error))
        return false;
    if (level < 0 || level >= TEXTURE_MAX_LEVELS)
        return error_reject(error, GL_INVALID_VALUE, "the level should be from 0 to %d, got %d", TEXTURE_MAX_LEVELS - 1,
                            level);
    if (border < 0 || border > 1)
        return error_reject(error, GL_INVALID_VALUE, "the border should be 0 or 1, got %d", border);
    if (MIN(op->image.width, op->image.height) < 2 * border ||
        MAX(op->image.width, op->image.height) - 2 * border > MAX_TEXTURE_SIDE >> level)
        return error_reject(error, GL_INVALID_VALUE, "the width and height should be from 0 to %d",
                            MAX_TEXTURE_SIDE >> level);
    if (!pixels_base_format(op->image.internal_format))
        return error_reject(error, GL_INVALID_VALUE, "0x%04X is not an internal format", op->image.internal_format);
    return true;
}

bool op_texture_image(Recorder *recorder, const Op *op, Error *error)
{
    if (!check_image(op, error))
        return false;
    /* Like Mesa, it drops the border. */
    size_t border = (size_t)op->image.border;
    int width = op->image.width - 2 * op->image.border, height = op->image.height - 2 * op->image.border;
    Image image = {0};
    if (width > 0 && height > 0 && !image_create(&image, width, height, error))
        return false;
    for (size_t y = 0; op->data && y < (size_t)image.height; y++) {
        const uint8_t *row = (const uint8_t *)op->data + 4 * ((y + border) * (size_t)op->image.width + border);
        memcpy(image.pixels + 4 * y * (size_t)width, row, 4 * (size_t)width);
    }
    TextureObject *object = textures_bound(recorder);
    object->base_formats[op->image.level] = pixels_base_format(op->image.internal_format);
    pixels_reduce(&image, object->base_formats[op->image.level]);
    if (!object->texture)
        object->texture = texture_new((Image){0});
    texture_edit(&object->texture);
    image_free(&object->texture->levels[op->image.level]);
    object->texture->levels[op->image.level] = image;
    recorder->stale |= STALE_TEXTURING;
    return true;
}

/* OpenGL draws as if texturing were off when a level that the filter needs is missing or does not fit. */
static bool is_complete(const TextureObject *object)
{
    const Sampler *sampler = &object->sampler;
    if (!object->texture || sampler->base_level >= TEXTURE_MAX_LEVELS ||
        !object->texture->levels[sampler->base_level].pixels)
        return false;
    if (sampler->min_filter == GL_NEAREST || sampler->min_filter == GL_LINEAR)
        return true;
    for (int level = sampler->base_level; level < MIN(sampler->max_level, TEXTURE_MAX_LEVELS - 1); level++) {
        const Image *image = &object->texture->levels[level], *next = image + 1;
        if (image->width == 1 && image->height == 1)
            break;
        if (next->width != MAX(image->width / 2, 1) || next->height != MAX(image->height / 2, 1) ||
            object->base_formats[level + 1] != object->base_formats[level])
            return false;
    }
    return sampler->base_level <= sampler->max_level;
}

/* Small images are mostly patterns or pixel art, whose texels should stay sharp when magnified. */
static void describe_image(Texturing *texturing, Texture *image)
{
    enum { LARGEST_SHARP_SIDE = 64 };
    *texturing = (Texturing){.sampler = DEFAULT_SAMPLER, .texture = image, .mode = GL_MODULATE, .base_format = GL_RGBA};
    texturing->sampler.min_filter = GL_LINEAR_MIPMAP_LINEAR;
    if (MAX(image->levels[0].width, image->levels[0].height) <= LARGEST_SHARP_SIDE)
        texturing->sampler.mag_filter = GL_NEAREST;
    /* v runs up, and an image's rows run down. */
    matrix_copy(MATRIX_IDENTITY, texturing->matrix);
    texturing->matrix[1][1] = -1;
    texturing->matrix[3][1] = 1;
}

const Texturing *textures_snapshot(Recorder *recorder)
{
    const TextureUnit *unit = &recorder->state.texture;
    Texturing texturing;
    memset(&texturing, 0, sizeof texturing);
    if (recorder->style.image) {
        describe_image(&texturing, recorder->style.image);
    } else if (unit->enabled_2d && !current_scope(recorder)->is_overlay && is_complete(textures_bound(recorder))) {
        const TextureObject *object = textures_bound(recorder);
        texturing.sampler = object->sampler;
        texturing.texture = object->texture;
        texturing.mode = unit->mode;
        texturing.base_format = object->base_formats[object->sampler.base_level];
        FLOAT4(texturing.color) = FLOAT4(unit->color);
        matrix_copy(array_last(&recorder->stacks[STACK_TEXTURE])->matrix, texturing.matrix);
    } else {
        return NULL;
    }
    frame_hold(recorder->frame, texturing.texture);
    return arena_copy(&recorder->frame->arena, &texturing, sizeof texturing);
}

PixelStore recorder_pixel_store(const Recorder *recorder, bool for_reading)
{
    return for_reading ? recorder->state.pack : recorder->state.unpack;
}

void textures_free(Recorder *recorder)
{
    for (ptrdiff_t i = 0; i < stbds_hmlen(recorder->textures.by_name); i++)
        resource_release(recorder->textures.by_name[i].value.texture);
    stbds_hmfree(recorder->textures.by_name);
}
