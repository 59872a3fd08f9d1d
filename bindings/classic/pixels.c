/* Classic: pixels on their way into textures, and back from the window. */
#include "classic/classic.h"
#include "image.h"

enum { MOST_VALUES_READ = 1 << 26 };

/* Reads width and height at `size`, and format and type at `format`. False, after a warning, if they will not do. */
static bool check_layout(lua_State *L, int size, int format, bool for_reading, PixelLayout *layout, size_t *count)
{
    layout->width = check_int(L, size);
    layout->height = check_int(L, size + 1);
    layout->format = check_enum(L, format);
    layout->type = check_enum(L, format + 1);
    layout->store = recorder_pixel_store(context_of(L)->recorder, for_reading);
    PixelLayout measured = *layout;
    if (for_reading && (layout->format == GL_DEPTH_COMPONENT || layout->format == GL_STENCIL_INDEX))
        measured.format = GL_RED;
    if (!pixels_measure(&measured, count, &context_of(L)->error))
        return report_error(L);
    *count /= pixels_type_size(layout->type);
    return true;
}

/* Pushes what keeps the result alive. Its rows run from the bottom up. */
static const Image *push_unpacked(lua_State *L, int index, const PixelLayout *layout, size_t count)
{
    Image image;
    const Texture *given = to_image(L, index);
    if (given && (given->levels->width != layout->width || given->levels->height != layout->height))
        raise_error(L, "the image is %d by %d pixels, not %d by %d", given->levels->width, given->levels->height,
                    layout->width, layout->height);
    if (given) {
        image = image_copy(given->levels);
        image_flip(&image);
    } else {
        PixelLayout tight = {layout->width, layout->height, layout->format, layout->type, {.alignment = 1}};
        size_t tight_bytes = 0;
        pixels_measure(&tight, &tight_bytes, &context_of(L)->error);
        const char *advice = tight_bytes < count * pixels_type_size(layout->type)
                                 ? "; rows are padded unless you call glPixelStorei(GL_UNPACK_ALIGNMENT, 1)"
                                 : "";
        image = pixels_unpack(layout, check_data(L, index, layout->type, count, advice));
    }
    push_image(L, image);
    return check_image(L, -1)->levels;
}

static int send_level(lua_State *L, Op op, const Image *image)
{
    op.image.width = image->width;
    op.image.height = image->height;
    op.data = image->pixels;
    op.data_size = (uint32_t)image_bytes(image);
    return apply_op(L, &op);
}

/// Gives the bound texture its pixels, bottom row first. Without mipmaps, set GL_TEXTURE_MIN_FILTER, or it will not show.
/// @names glTexImage2D
/// @param target integer GL_TEXTURE_2D.
/// @param level integer
/// @param internal_format integer
/// @param width integer
/// @param height integer
/// @param border integer
/// @param format integer
/// @param type integer
/// @param pixels? table|string|image An image from `gfx.image` will do.
/// @example glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, { 255, 128, 0 })
static int l_texture_image(lua_State *L)
{
    Op op = {.kind = OP_TEXTURE_IMAGE, .target = check_enum(L, 1)};
    op.image.level = check_int(L, 2);
    op.image.internal_format = check_enum(L, 3);
    op.image.border = check_int(L, 6);
    PixelLayout layout;
    size_t count;
    if (!check_layout(L, 4, 7, false, &layout, &count))
        return 0;
    bool is_blank = lua_isnoneornil(L, 9) || count == 0;
    return send_level(L, op,
                      is_blank ? &(Image){layout.width, layout.height, NULL} : push_unpacked(L, 9, &layout, count));
}

/// Gives the bound texture its pixels, scaled to powers of two, and all its mipmaps.
/// @names gluBuild2DMipmaps
/// @param target integer GL_TEXTURE_2D.
/// @param internal_format integer
/// @param width integer
/// @param height integer
/// @param format integer
/// @param type integer
/// @param pixels table|string|image
/// @return integer # 0 if it worked.
/// @example gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 8, 8, GL_RGB, GL_UNSIGNED_BYTE, gfx.image(8, 8, "teal"))
static int l_build_mipmaps(lua_State *L)
{
    enum { GLU_BAD_VALUE = 100901 };
    Op op = {.kind = OP_TEXTURE_IMAGE, .target = check_enum(L, 1)};
    op.image.internal_format = check_enum(L, 2);
    PixelLayout layout;
    size_t count;
    if (!check_layout(L, 3, 5, false, &layout, &count) || count == 0) {
        lua_pushinteger(L, GLU_BAD_VALUE);
        return 1;
    }
    Image image;
    if (!image_resize(push_unpacked(L, 7, &layout, count), image_mipmap_side(layout.width),
                      image_mipmap_side(layout.height), &image, &context_of(L)->error))
        return report_error(L);
    for (;; op.image.level++) {
        push_image(L, image);
        send_level(L, op, &image);
        if (image.width == 1 && image.height == 1)
            break;
        image = image_halve(&image);
        lua_pop(L, 1);
    }
    lua_pushinteger(L, 0);
    return 1;
}

static int read_colors(lua_State *L, Renderer *renderer, Rect area, const PixelLayout *layout, size_t count)
{
    Image image = {area.width, area.height, NULL};
    size_t bytes = count * pixels_type_size(layout->type);
    image.pixels = memset(push_scratch(L, image_bytes(&image)), 0, image_bytes(&image));
    void *data = memset(push_scratch(L, bytes), 0, bytes);
    renderer_read(renderer, READ_COLOR, area, image.pixels);
    pixels_pack(layout, &image, data);
    return return_data(L, 7, layout->type, data, count);
}

/* These are returned with no padding between rows. */
static int read_depth_or_stencil(lua_State *L, Renderer *renderer, Rect area, const PixelLayout *layout)
{
    size_t count = (size_t)area.width * (size_t)area.height;
    void *data = memset(push_scratch(L, 4 * count), 0, 4 * count);
    bool is_depth = layout->format == GL_DEPTH_COMPONENT;
    renderer_read(renderer, is_depth ? READ_DEPTH : READ_STENCIL, area, data);
    if (is_depth && layout->type == GL_FLOAT)
        return return_data(L, 7, GL_FLOAT, data, count);
    double greatest = (1 - normalized(0, layout->type)) / (normalized(1, layout->type) - normalized(0, layout->type));
    for (size_t i = 0; is_depth && i < count; i++) {
        float depth;
        memcpy(&depth, (char *)data + 4 * i, sizeof depth);
        memcpy((char *)data + 4 * i, &(uint32_t){(uint32_t)fmin(depth * greatest + 0.5, UINT32_MAX)}, sizeof(uint32_t));
    }
    return return_data(L, 7, GL_UNSIGNED_INT, data, count);
}

/// The pixels of a rectangle of the window, bottom row first. A table given last is filled too.
/// @names glReadPixels
/// @param x integer From the left.
/// @param y integer From the bottom.
/// @param width integer
/// @param height integer
/// @param format integer Such as GL_RGB or GL_DEPTH_COMPONENT.
/// @param type integer Such as GL_FLOAT or GL_UNSIGNED_BYTE.
/// @param into? table
/// @return number|number[] # A flat table, unless there is only one value.
/// @example local red = glReadPixels(10, 10, 1, 1, GL_RGB, GL_FLOAT)[1]
static int l_read_pixels(lua_State *L)
{
    int x = check_int(L, 1), y = check_int(L, 2);
    PixelLayout layout;
    size_t count;
    lua_settop(L, 7);
    if (!check_layout(L, 3, 5, true, &layout, &count) || !allows_query(L))
        return 0;
    if (count > MOST_VALUES_READ)
        raise_error(L, "it returns no more than %d values at once", MOST_VALUES_READ);
    Rect area = {x, y, layout.width, layout.height};
    bool is_color = layout.format != GL_DEPTH_COMPONENT && layout.format != GL_STENCIL_INDEX;
    return is_color ? read_colors(L, pixels_render(L), area, &layout, count)
                    : read_depth_or_stencil(L, pixels_render(L), area, &layout);
}

const Binding GL_PIXEL_CALLS[] = {
    {"glTexImage2D", l_texture_image, 0},
    {"gluBuild2DMipmaps", l_build_mipmaps, 0},
    {"glReadPixels", l_read_pixels, 0},
    {0},
};
