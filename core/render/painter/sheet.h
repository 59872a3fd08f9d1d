/* The colours, depths and stencil that the painter draws into. Rows run from the top down, as in llvmpipe's windows. */
#pragma once

#include "frame/frame.h"

enum { SHEET_MOST_SAMPLES = 4, SHEET_LONGEST_SIDE = 8192, DEPTH_BITS = 24, DEPTH_LEVELS = (1 << DEPTH_BITS) - 1 };

/* A zeroed one has no size. */
typedef struct {
    struct Cell *cells;
    int width, height, samples;
    int blocks_across;
    bool has_stencil; /* it may not be all zeros; set this before the draw that makes it so */
} Sheet;

/* From `first` up to `end`. Each is even, or the sheet's height. */
typedef struct {
    int first, end;
} Rows;

/* Whether the painter's 32-bit arithmetic can span that. */
static inline bool sheet_can_span(long width, long height)
{
    return width <= SHEET_LONGEST_SIDE && height <= SHEET_LONGEST_SIDE && (width + 8) * (height + 4) < 1 << 23;
}

/* It starts black and as far as can be. `samples` is 1 or 4. */
void sheet_make(Sheet *sheet, int width, int height, int samples);

static inline void sheet_free(Sheet *sheet)
{
    free(sheet->cells);
    *sheet = (Sheet){0};
}

typedef enum {
    SHEET_COLORS,        /* BGRA bytes, as windows have them: opaque, and the mean of each pixel's samples */
    SHEET_DEPTHS,        /* whole numbers up to DEPTH_LEVELS, of each pixel's first sample */
    SHEET_DEPTH_STENCIL, /* the same in the top 24 bits, over its stencil */
} SheetPart;

/* Copies some rows to their places in a whole picture, which has four bytes for each pixel. */
void sheet_copy_out(const Sheet *sheet, Rows rows, SheetPart part, void *picture);

/* Copies into those rows what falls there of a picture of such colours, which fills `area`, counted from the top. */
void sheet_paste(Sheet *sheet, Rows rows, const void *picture, Rect area);

static inline uint32_t swap_red_and_blue(uint32_t color)
{
    return (color & 0xFF00FF00) | (color >> 16 & 255) | (color & 255) << 16;
}
