/* Hands batches to OpenGL. */
#pragma once

#include "render/batch.h"
#include "render/programs.h"
#include "render/residents.h"
#include "render/uploads.h"

typedef struct {
    Programs programs;
    Uploads uploads;
    Residents residents;
    unsigned vertex_array, buffer, record_texture;
    size_t buffer_used;
    bool is_software;     /* it draws on this processor */
    bool can_keep_meshes; /* its shaders can place a vertex exactly where the stream would */
    bool has_failed;      /* then it draws nothing, until that is reset */
    Error failure;
} Driver;

static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers
}

void driver_open(Driver *driver);
void driver_close(Driver *driver);

/* A Submit, whose user is the driver. */
void driver_draw(void *user, const Batch *batch);

void driver_clear(const Draw *clear, float pixel_scale);
