#include "render/target.h"

#include <sys/param.h>

static GLuint attach(GLenum attachment, GLenum format, int width, int height, int samples)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool create_buffers(TargetBuffers *buffers, int width, int height, int samples)
{
    glGenFramebuffers(1, &buffers->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers->framebuffer);
    /* Mesa stores a window top row first, which decides the pixel that a line on a boundary gets. Do the same. */
    if (epoxy_has_gl_extension("GL_MESA_framebuffer_flip_y") && epoxy_gl_version() >= 43)
        glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
    buffers->color = attach(GL_COLOR_ATTACHMENT0, GL_RGB8, width, height, samples);
    buffers->depth_stencil = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void free_buffers(TargetBuffers *buffers)
{
    glDeleteFramebuffers(1, &buffers->framebuffer);
    glDeleteRenderbuffers(1, &buffers->color);
    glDeleteRenderbuffers(1, &buffers->depth_stencil);
}

void target_free(Target *target)
{
    free_buffers(&target->drawn);
    free_buffers(&target->resolved);
    *target = (Target){0};
}

static void clear_all(void)
{
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

bool target_resize(Target *target, int width, int height, int samples, Error *error)
{
    if (width == target->width && height == target->height && samples == target->asked_samples)
        return true;
    GLint most_samples;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    Target made = {
        .width = width, .height = height, .samples = MAX(MIN(samples, most_samples), 1), .asked_samples = samples};
    if ((made.samples > 1 && !create_buffers(&made.resolved, width, height, 1)) ||
        !create_buffers(&made.drawn, width, height, made.samples)) {
        target_free(&made);
        target_bind(target);
        return error_set(error, "the graphics driver cannot draw a picture of %d by %d pixels", width, height);
    }
    target_free(target);
    *target = made;
    clear_all();
    target_touch(target);
    return true;
}

/* Binds, for reading, a framebuffer with one sample a pixel in which `buffer` is up to date. */
static void bind_resolved(Target *target, GLbitfield buffer)
{
    glDisable(GL_SCISSOR_TEST);
    if (target->samples == 1)
        return;
    if (target->unresolved & buffer) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved.framebuffer);
        glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height, buffer, GL_NEAREST);
        target->unresolved &= ~buffer;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved.framebuffer);
}

void target_read(Target *target, PixelKind buffer, Rect area, void *pixels)
{
    static const struct {
        GLbitfield bit;
        GLenum format, type;
    } READS[] = {
        [PIXELS_COLOR] = {GL_COLOR_BUFFER_BIT, GL_RGBA, GL_UNSIGNED_BYTE},
        [PIXELS_DEPTH] = {GL_DEPTH_BUFFER_BIT, GL_DEPTH_COMPONENT, GL_FLOAT},
        [PIXELS_STENCIL] = {GL_STENCIL_BUFFER_BIT, GL_STENCIL_INDEX, GL_UNSIGNED_INT},
    };
    long left = MAX(area.x, 0), right = MIN((long)area.x + area.width, target->width);
    long bottom = MAX(area.y, 0), top = MIN((long)area.y + area.height, target->height);
    if (left >= right || bottom >= top)
        return;
    bind_resolved(target, READS[buffer].bit);
    glPixelStorei(GL_PACK_ROW_LENGTH, area.width);
    glReadPixels((int)left, (int)bottom, (int)(right - left), (int)(top - bottom), READS[buffer].format,
                 READS[buffer].type, (char *)pixels + 4 * ((bottom - area.y) * area.width + left - area.x));
    target_bind(target);
}

static void stretch_over(Target *target, GLuint framebuffer, Rect area)
{
    target_bind(target);
    bind_resolved(target, GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, area.x, area.y, area.x + area.width, area.y + area.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_present(Target *target, int width, int height)
{
    stretch_over(target, 0, (Rect){0, 0, width, height});
    target_bind(target);
}

void target_copy(Target *from, Target *to)
{
    stretch_over(from, to->drawn.framebuffer, (Rect){0, 0, to->width, to->height});
    target_bind(to);
}

void target_paste(Target *from, Target *to, int x, int y)
{
    stretch_over(from, to->drawn.framebuffer, (Rect){x, y, from->width, from->height});
    target_touch(to);
    target_bind(to);
}

void target_bind(const Target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn.framebuffer);
}
