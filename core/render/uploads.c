#include "render/uploads.h"

#include <epoxy/gl.h>
#include <stb_ds.h>
#include <string.h>
#include <sys/param.h>

/* Idle copies go after that many frames, or at once while they take more than that much memory. */
enum { MOST_IDLE_FRAMES = 300, MOST_IDLE_BYTES = 64 << 20 };

struct Upload {
    const void *key;
    GLuint name;
    uint64_t version, last_frame;
    size_t bytes;
    Sampler sampler;
};

static GLenum target_of(const Texturing *texturing)
{
    return texturing->lookup == LOOKUP_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

/* Versions only grow, so the greatest changes whenever any face does. */
static uint64_t version_of(const Texturing *texturing)
{
    uint64_t version = 0;
    for (int face = 0; face < CUBE_FACES && texturing->faces[face]; face++)
        version = MAX(version, texturing->faces[face]->version);
    return version;
}

static size_t send_face(GLenum target, const Texture *texture, bool holds_depths)
{
    size_t bytes = 0;
    for (int level = 0; level < TEXTURE_MAX_LEVELS; level++) {
        const Image *image = &texture->levels[level];
        if (image->pixels)
            glTexImage2D(target, level, holds_depths ? GL_DEPTH_COMPONENT24 : GL_RGBA8, image->width, image->height, 0,
                         holds_depths ? GL_DEPTH_COMPONENT : GL_RGBA, holds_depths ? GL_FLOAT : GL_UNSIGNED_BYTE,
                         image->pixels);
        bytes += image_bytes(image);
    }
    return bytes;
}

static bool send_pixels(struct Upload *upload, const Texturing *texturing, Error *error)
{
    const Texture *texture = texturing->texture;
    while (glGetError() != GL_NO_ERROR)
        continue;
    upload->bytes = 0;
    for (GLenum face = 0; face < CUBE_FACES && texturing->faces[face]; face++)
        upload->bytes +=
            send_face(texturing->lookup == LOOKUP_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D,
                      texturing->faces[face], texturing->holds_depths);
    if (glGetError() != GL_NO_ERROR)
        return error_set(error, "the graphics driver cannot hold a texture of %d by %d pixels",
                         texture->levels[0].width, texture->levels[0].height);
    upload->version = version_of(texturing);
    return true;
}

static void send_sampler(GLenum target, const Sampler *sampler)
{
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)sampler->min_filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, (GLint)sampler->mag_filter);
    /* The shader does the other half of GL_CLAMP, which is to keep the coordinates in 0..1. */
    for (int axis = 0; axis < 2; axis++) {
        Enum wrap = sampler->wrap[axis];
        glTexParameteri(target, axis ? GL_TEXTURE_WRAP_T : GL_TEXTURE_WRAP_S,
                        (GLint)(wrap == GL_CLAMP ? GL_CLAMP_TO_BORDER : wrap));
    }
    glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, sampler->border_color);
    glTexParameteri(target, GL_TEXTURE_BASE_LEVEL, sampler->base_level);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, sampler->max_level);
    glTexParameterf(target, GL_TEXTURE_MIN_LOD, sampler->min_lod);
    glTexParameterf(target, GL_TEXTURE_MAX_LOD, sampler->max_lod);
    glTexParameterf(target, GL_TEXTURE_LOD_BIAS, sampler->lod_bias);
    glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, (GLint)sampler->compare_mode);
    if (sampler->compare_mode != GL_NONE)
        glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, (GLint)sampler->compare_function);
}

static bool bind_one(Uploads *uploads, const Texturing *texturing, Error *error)
{
    const void *identity = texturing->texture->identity;
    struct Upload *upload = stbds_hmgetp_null(uploads->by_identity, identity);
    bool is_new = !upload;
    if (is_new) {
        struct Upload made = {.key = identity};
        glGenTextures(1, &made.name);
        stbds_hmputs(uploads->by_identity, made);
        upload = stbds_hmgetp(uploads->by_identity, identity);
    }
    upload->last_frame = uploads->frame_number;
    glBindTexture(target_of(texturing), upload->name);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): a false difference only sends it again
    if (is_new || memcmp(&upload->sampler, &texturing->sampler, sizeof(Sampler)) != 0) {
        upload->sampler = texturing->sampler;
        send_sampler(target_of(texturing), &texturing->sampler);
    }
    return (!is_new && upload->version == version_of(texturing)) || send_pixels(upload, texturing, error);
}

bool uploads_bind(Uploads *uploads, const Texturing *texturing, Error *error)
{
    bool bound = true;
    for (int place = texturing->followers; place >= 0; place--) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)place);
        bound = bound && bind_one(uploads, &texturing[place], error);
    }
    return bound;
}

void uploads_end_frame(Uploads *uploads)
{
    size_t idle_bytes = 0;
    for (ptrdiff_t i = stbds_hmlen(uploads->by_identity) - 1; i >= 0; i--) {
        struct Upload upload = uploads->by_identity[i];
        uint64_t idle_frames = uploads->frame_number - upload.last_frame;
        idle_bytes += idle_frames > 0 ? upload.bytes : 0;
        if (idle_frames > (idle_bytes > MOST_IDLE_BYTES ? 0 : MOST_IDLE_FRAMES)) {
            glDeleteTextures(1, &upload.name);
            (void)stbds_hmdel(uploads->by_identity, upload.key);
        }
    }
    uploads->frame_number++;
}

void uploads_free(Uploads *uploads)
{
    for (ptrdiff_t i = 0; i < stbds_hmlen(uploads->by_identity); i++)
        glDeleteTextures(1, &uploads->by_identity[i].name);
    stbds_hmfree(uploads->by_identity);
}
