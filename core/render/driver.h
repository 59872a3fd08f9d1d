/* Hands batches to OpenGL. */
#pragma once

#include "render/batch.h"
#include "render/programs.h"
#include "render/uploads.h"

typedef struct {
    Programs programs;
    Uploads uploads;
    unsigned vertex_array, buffer;
    size_t buffer_used;
    bool is_software; /* it draws on this processor */
    bool has_failed;  /* then it draws nothing, until that is reset */
    Error failure;
} Driver;

void driver_open(Driver *driver);
void driver_close(Driver *driver);

/* A Submit. */
void driver_draw(void *driver, const Batch *batch);

/* Clears those of `buffers` that the draw does. */
void driver_clear(const Draw *clear, unsigned buffers, float pixel_scale);
