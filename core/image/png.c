#include "image/png.h"

#include "base/bytes.h"
#include "base/memory.h"

#include <ctype.h>
#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { COMPRESSION_LEVEL = 1, FILTER_UP = 2, COLOR_RGB = 2, COLOR_RGBA = 6, CHUNK_OVERHEAD = 12 };

static const uint8_t SIGNATURE[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

static void write_chunk(FILE *stream, const char *name, const void *data, size_t size)
{
    uint32_t length = htobe32((uint32_t)size);
    uint32_t checksum = htobe32(libdeflate_crc32(libdeflate_crc32(0, name, 4), data, size));
    fwrite(&length, 4, 1, stream);
    fwrite(name, 4, 1, stream);
    fwrite(data, 1, size, stream);
    fwrite(&checksum, 4, 1, stream);
}

/* Stores each row as its difference from the one above, which suits smooth shading and needs no search. */
static void filter_row(const Image *image, int y, size_t channels, uint8_t *filtered)
{
    uint8_t difference[IMAGE_MAX_SIDE * 4];
    size_t width = (size_t)image->width;
    memcpy(difference, image_pixel(image, 0, y), width * 4);
    if (y > 0) {
        const uint8_t *above = image_pixel(image, 0, y - 1);
#pragma omp simd
        for (size_t i = 0; i < width * 4; i++)
            difference[i] -= above[i];
    }
    filtered[0] = FILTER_UP;
    for (size_t x = 0; x < width; x++) /* for RGB, the next pixel overwrites the fourth byte */
        memcpy(filtered + 1 + x * channels, difference + x * 4, 4);
}

static void write_pixels(const Image *image, size_t channels, FILE *stream)
{
    size_t row_bytes = 1 + (size_t)image->width * channels, size = row_bytes * (size_t)image->height;
    uint8_t *rows = memory_resize(NULL, size + 1, 1);
    for (int y = 0; y < image->height; y++)
        filter_row(image, y, channels, rows + (size_t)y * row_bytes);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *compressed = memory_resize(NULL, room, 1);
    write_chunk(stream, "IDAT", compressed, libdeflate_zlib_compress(compressor, rows, size, compressed, room));
    libdeflate_free_compressor(compressor);
    free(compressed);
    free(rows);
}

void png_write(const Image *image, FILE *stream)
{
    bool opaque = image_is_opaque(image);
    struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t bit_depth, color_type, compression, filtering, interlacing;
    } header = {.width = htobe32((uint32_t)image->width),
                .height = htobe32((uint32_t)image->height),
                .bit_depth = 8,
                .color_type = opaque ? COLOR_RGB : COLOR_RGBA};
    fwrite(SIGNATURE, sizeof SIGNATURE, 1, stream);
    write_chunk(stream, "IHDR", &header, sizeof header);
    write_pixels(image, opaque ? 3 : 4, stream);
    write_chunk(stream, "IEND", "", 0);
}

bool png_is_damaged(const uint8_t *bytes, size_t size)
{
    if (size < sizeof SIGNATURE || memcmp(bytes, SIGNATURE, sizeof SIGNATURE) != 0)
        return false;
    for (size_t at = sizeof SIGNATURE; at + CHUNK_OVERHEAD <= size;) {
        size_t length = big_endian_32(bytes + at);
        const uint8_t *name = bytes + at + 4;
        if (memcmp(name, "IEND", 4) == 0)
            return false;
        at += length + CHUNK_OVERHEAD;
        bool is_critical = isupper(name[0]);
        if (at > size || (is_critical && libdeflate_crc32(0, name, 4 + length) != big_endian_32(bytes + at - 4)))
            return true;
    }
    return true;
}
