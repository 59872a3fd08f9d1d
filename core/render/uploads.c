#include "render/uploads.h"

#include <epoxy/gl.h>
#include <stb_ds.h>
#include <string.h>

/* Idle copies go after that many frames, or at once while they take more than that much memory. */
enum { MOST_IDLE_FRAMES = 300, MOST_IDLE_BYTES = 64 << 20 };

struct Upload {
    const void *key;
    GLuint name;
    uint64_t version, last_frame;
    size_t bytes;
    Sampler sampler;
};

static bool send_pixels(struct Upload *upload, const Texture *texture, Error *error)
{
    while (glGetError() != GL_NO_ERROR)
        continue;
    upload->bytes = 0;
    for (int level = 0; level < TEXTURE_MAX_LEVELS; level++) {
        const Image *image = &texture->levels[level];
        if (image->pixels)
            glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         image->pixels);
        upload->bytes += 4 * (size_t)image->width * (size_t)image->height;
    }
    if (glGetError() != GL_NO_ERROR)
        return error_set(error, "the graphics driver cannot hold a texture of %d by %d pixels",
                         texture->levels[0].width, texture->levels[0].height);
    if (texture->automatic_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    upload->version = texture->version;
    return true;
}

static void send_sampler(const Texturing *texturing)
{
    const Sampler *sampler = &texturing->sampler;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)sampler->min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)sampler->mag_filter);
    /* The shader does the other half of GL_CLAMP, which is to keep the coordinates in 0..1. */
    for (int axis = 0; axis < 2; axis++) {
        Enum wrap = sampler->wrap[axis];
        glTexParameteri(GL_TEXTURE_2D, axis ? GL_TEXTURE_WRAP_T : GL_TEXTURE_WRAP_S,
                        (GLint)(wrap == GL_CLAMP ? GL_CLAMP_TO_BORDER : wrap));
    }
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, sampler->border_color);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, sampler->base_level);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, sampler->max_level);
}

bool uploads_bind(Uploads *uploads, const Texturing *texturing, Error *error)
{
    const Texture *texture = texturing->texture;
    struct Upload *upload = stbds_hmgetp_null(uploads->by_identity, texture->identity);
    bool is_new = !upload;
    if (is_new) {
        struct Upload made = {.key = texture->identity};
        glGenTextures(1, &made.name);
        stbds_hmputs(uploads->by_identity, made);
        upload = stbds_hmgetp(uploads->by_identity, texture->identity);
    }
    upload->last_frame = uploads->frame_number;
    glBindTexture(GL_TEXTURE_2D, upload->name);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only sends it again
    if (is_new || memcmp(&upload->sampler, &texturing->sampler, sizeof(Sampler)) != 0) {
        upload->sampler = texturing->sampler;
        send_sampler(texturing);
    }
    return (!is_new && upload->version == texture->version) || send_pixels(upload, texture, error);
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
