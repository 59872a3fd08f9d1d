#include "render/target.h"

#include <sys/param.h>

bool target_can_flip(void)
{
    return epoxy_has_gl_extension("GL_MESA_framebuffer_flip_y") && epoxy_gl_version() >= 43;
}

static void start_framebuffer(TargetBuffers *buffers)
{
    glGenFramebuffers(1, &buffers->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers->framebuffer);
    /* Mesa stores a window top row first, which decides the pixel that a line on a boundary gets. Do the same. */
    if (target_can_flip())
        glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
}

static GLuint attach(const Target *target, GLenum attachment, GLenum format, int samples)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool create_buffers(const Target *target, TargetBuffers *buffers, int samples)
{
    start_framebuffer(buffers);
    buffers->color = attach(target, GL_COLOR_ATTACHMENT0, GL_RGB8, samples);
    buffers->depth_stencil = attach(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool create_drawn(Target *target)
{
    if ((target->samples > 1 && !create_buffers(target, &target->resolved, 1)) ||
        !create_buffers(target, &target->drawn, target->samples))
        return false;
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    return true;
}

void target_bind(Target *target)
{
    if (target->width > 0 && !target->drawn.framebuffer)
        create_drawn(target);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn.framebuffer);
}

static void bind_unless_painted(Target *target)
{
    if (!target->is_painted)
        target_bind(target);
}

void target_free(Target *target)
{
    const TargetBuffers *drawn = &target->drawn, *resolved = &target->resolved, *staged = &target->staged;
    glDeleteFramebuffers(3, (GLuint[]){drawn->framebuffer, resolved->framebuffer, staged->framebuffer});
    glDeleteRenderbuffers(4, (GLuint[]){drawn->color, drawn->depth_stencil, resolved->color, resolved->depth_stencil});
    glDeleteTextures(2, (GLuint[]){staged->color, staged->depth_stencil});
    sheet_free(&target->sheet);
    free(target->copied);
    *target = (Target){0};
}

bool target_start_painting(Target *target)
{
    if (!sheet_can_span(target->width, target->height) ||
        (target->samples != 1 && target->samples != SHEET_MOST_SAMPLES))
        return false;
    if (!target->sheet.cells) {
        sheet_make(&target->sheet, target->width, target->height, target->samples);
        target->copied = memory_aligned_unset((size_t)target->width * (size_t)target->height, sizeof *target->copied);
    }
    return target->is_painted = true;
}

bool target_resize(Target *target, int width, int height, int samples, bool may_paint, Error *error)
{
    if (width == target->width && height == target->height && samples == target->asked_samples)
        return true;
    GLint most_samples;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    Target made = {
        .width = width, .height = height, .samples = MAX(MIN(samples, most_samples), 1), .asked_samples = samples};
    if (!(may_paint && target_start_painting(&made)) && !create_drawn(&made)) {
        target_free(&made);
        bind_unless_painted(target);
        return error_set(error, "the graphics driver cannot draw a picture of %d by %d pixels", width, height);
    }
    target_free(target);
    *target = made;
    target_touch(target);
    return true;
}

uint32_t *target_copy_colors(Target *target)
{
    if (!target->copied_colors)
        sheet_copy_out(&target->sheet, (Rows){0, target->height}, SHEET_COLORS, target->copied);
    target->copied_colors = true;
    return target->copied;
}

/* Sends the sheet's colours or depths to OpenGL. With these formats, both that and showing them are plain copies. */
static void stage(Target *target, bool is_color)
{
    GLuint *texture = is_color ? &target->staged.color : &target->staged.depth_stencil;
    GLenum format = is_color ? GL_BGRA : GL_DEPTH_STENCIL, type = is_color ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT_24_8;
    if (!target->staged.framebuffer)
        start_framebuffer(&target->staged);
    if (!*texture) {
        glGenTextures(1, texture);
        glBindTexture(GL_TEXTURE_2D, *texture);
        glTexImage2D(GL_TEXTURE_2D, 0, is_color ? GL_RGBA : GL_DEPTH24_STENCIL8, target->width, target->height, 0,
                     format, type, NULL);
        glBindFramebuffer(GL_FRAMEBUFFER, target->staged.framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, is_color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT, *texture,
                             0);
    }
    if (is_color)
        target_copy_colors(target);
    else
        sheet_copy_out(&target->sheet, (Rows){0, target->height}, SHEET_DEPTH_STENCIL, target->copied);
    target->copied_colors = is_color;
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, format, type, target->copied);
}

static void blit_all(const Target *target, GLuint from, GLuint to, GLbitfield buffers)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height, buffers, GL_NEAREST);
}

/* The framebuffer with one sample a pixel in which `buffer` is up to date. */
static GLuint resolved(Target *target, GLbitfield buffer)
{
    bool is_stale = target->unresolved & buffer;
    target->unresolved &= ~buffer;
    glDisable(GL_SCISSOR_TEST);
    if (target->is_painted) {
        if (is_stale)
            stage(target, buffer == GL_COLOR_BUFFER_BIT);
        return target->staged.framebuffer;
    }
    target_bind(target);
    if (is_stale && target->samples > 1)
        blit_all(target, target->drawn.framebuffer, target->resolved.framebuffer, buffer);
    return (target->samples > 1 ? target->resolved : target->drawn).framebuffer;
}

void target_stop_painting(Target *target, bool keeps_picture)
{
    if (target->is_painted && keeps_picture) {
        target_bind(target);
        resolved(target, GL_COLOR_BUFFER_BIT);
        blit_all(target, resolved(target, GL_DEPTH_BUFFER_BIT), target->drawn.framebuffer, ALL_BUFFERS);
    }
    target->is_painted = false;
    target_touch(target);
    target_bind(target);
}

/* `area` lies within the target, and `pixels` has rows of `stride`. */
static void read_sheet(Target *target, PixelKind buffer, Rect area, uint32_t *pixels, size_t stride)
{
    int first = target->height - area.y - area.height;
    if (!(buffer == PIXELS_COLOR && target->copied_colors)) {
        Rows rows = {first & ~1, MIN((first + area.height + 1) & ~1, target->height)};
        sheet_copy_out(&target->sheet, rows, buffer == PIXELS_COLOR ? SHEET_COLORS : SHEET_DEPTH_STENCIL,
                       target->copied);
        target->copied_colors = false;
    }
    for (int y = 0; y < area.height; y++, pixels += stride) {
        const uint32_t *row = target->copied + (size_t)(first + area.height - 1 - y) * (size_t)target->width + area.x;
#pragma omp simd
        for (int x = 0; x < area.width; x++)
            pixels[x] = buffer == PIXELS_COLOR ? swap_red_and_blue(row[x]) : row[x] & 255;
        for (int x = 0; buffer == PIXELS_DEPTH && x < area.width; x++)
            memcpy(pixels + x, &(float){(float)((row[x] >> 8) / (double)DEPTH_LEVELS)}, sizeof(float));
    }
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
    Rect inside = rect_overlap(area, (Rect){0, 0, target->width, target->height});
    if (inside.width == 0 || inside.height == 0)
        return;
    uint32_t *first = (uint32_t *)pixels + ((long)inside.y - area.y) * area.width + ((long)inside.x - area.x);
    if (target->is_painted) {
        read_sheet(target, buffer, inside, first, (size_t)area.width);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved(target, READS[buffer].bit));
    glPixelStorei(GL_PACK_ROW_LENGTH, area.width);
    glReadPixels(inside.x, inside.y, inside.width, inside.height, READS[buffer].format, READS[buffer].type, first);
    target_bind(target);
}

static void stretch_over(Target *target, GLuint framebuffer, Rect area)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved(target, GL_COLOR_BUFFER_BIT));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, area.x, area.y, area.x + area.width, area.y + area.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_present(Target *target, int width, int height)
{
    stretch_over(target, 0, (Rect){0, 0, width, height});
    bind_unless_painted(target);
}

void target_paste(Target *from, Target *to, Rect area)
{
    stretch_over(from, to->drawn.framebuffer, area);
    target_bind(to);
}
