/* Pixel buffers. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { IMAGE_MAX_SIDE = 16384 };

/* Four bytes a pixel (red, green, blue, alpha), row after row with no gaps. In a picture the first row is the top. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} Image;

/* Transparent black. Fails on a side outside 1..IMAGE_MAX_SIDE. */
bool image_create(Image *image, int width, int height, Error *error);
void image_free(Image *image);
