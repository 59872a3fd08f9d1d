/* The parts of PNG that stb does slowly or not at all: writing, and checksums. */
#pragma once

#include "image/image.h"

#include <stdio.h>

/* An opaque picture is stored as RGB. A failed write shows in ferror. */
void png_write(const Image *image, FILE *stream);

/* Whether these are the bytes of a PNG file in which a chunk that holds the picture fails its checksum. */
bool png_is_damaged(const uint8_t *bytes, size_t size);
