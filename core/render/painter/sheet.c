#include "render/painter/colors.h"
#include "render/painter/work.h"

#include <sys/param.h>

void sheet_make(Sheet *sheet, int width, int height, int samples)
{
    *sheet =
        (Sheet){.width = width, .height = height, .samples = samples, .blocks_across = howmany(width, BLOCK_WIDTH)};
    sheet->cells = memory_aligned_unset(
        (size_t)sheet->blocks_across * (size_t)(howmany(height, BLOCK_HEIGHT) * samples), sizeof(Cell));
    sheet_fill(sheet, (Bounds){0, 0, width, roundup(height, BLOCK_HEIGHT)}, (Cell){whole((int)DEPTH_LEVELS), {0}},
               (Cell){whole(-1), ~(Bits){0}});
}

static void fill_block(Cell *cells, int samples, Cell value, Cell mask)
{
    for (Cell *cell = cells; cell < cells + samples; cell++) {
        cell->depths ^= (cell->depths ^ value.depths) & mask.depths;
        cell->colors ^= (cell->colors ^ value.colors) & mask.colors;
    }
}

void sheet_fill(Sheet *sheet, Bounds bounds, Cell value, Cell mask)
{
    bool is_whole =
        bounds.left == 0 && bounds.right == sheet->width && !anywhere(~(mask.depths & (Whole)mask.colors) != 0);
    for (int row = bounds.top / BLOCK_HEIGHT; row * BLOCK_HEIGHT < bounds.bottom; row++) {
        int y = row * BLOCK_HEIGHT;
        if (is_whole && y >= bounds.top && y + BLOCK_HEIGHT <= bounds.bottom) {
            for (Cell *cell = sheet_block(sheet, 0, row), *end = sheet_block(sheet, 0, row + 1); cell < end; cell++)
                cell->depths = value.depths, cell->colors = value.colors;
            continue;
        }
        for (int column = bounds.left / BLOCK_WIDTH; column * BLOCK_WIDTH < bounds.right; column++) {
            Truth is_in = bounds_hold(bounds, column * BLOCK_WIDTH + LANE_COLUMNS, y + LANE_ROWS);
            fill_block(sheet_block(sheet, column, row), sheet->samples, value,
                       (Cell){mask.depths & is_in, mask.colors & (Bits)is_in});
        }
    }
}

ALWAYS_INLINE Bits opaque_and_swapped(Bits colors)
{
    Bits ends = colors & 0x00FF00FF;
    return (colors & 0xFF00) | ends >> 16 | ends << 16 | 0xFF000000;
}

ALWAYS_INLINE Bits part_of(const Cell *cells, int samples, SheetPart part)
{
    if (part == SHEET_DEPTHS)
        return (Bits)cells->depths & (unsigned)DEPTH_LEVELS;
    if (part == SHEET_DEPTH_STENCIL)
        return (Bits)cells->depths << 8 | (Bits)cells->depths >> DEPTH_BITS;
    if (samples == 1)
        return opaque_and_swapped(cells->colors);
    OpenColors sum = {(Halves){0} + 2, (Halves){0} + 2};
#pragma GCC unroll 4
    for (int i = 0; i < SHEET_MOST_SAMPLES; i++) {
        sum.even += colors_opened(cells[i].colors).even;
        sum.odd += colors_opened(cells[i].colors).odd;
    }
    return opaque_and_swapped(colors_closed((OpenColors){sum.even >> 2, sum.odd >> 2}));
}

/* A block's lanes in rows: the upper, then the lower. Doing it again undoes it. */
ALWAYS_INLINE Bits in_rows(Bits block)
{
#ifdef __AVX2__
    return (Bits)_mm256_permute4x64_epi64((__m256i)block, 0xD8); // NOLINT(portability-simd-intrinsics)
#else
    return block;
#endif
}

/* Two rows of a picture. Where there is no lower one, the upper stands in. */
typedef struct {
    size_t upper, lower;
} RowPair;

static RowPair row_pair(const Sheet *sheet, int y)
{
    size_t upper = (size_t)y * (size_t)sheet->width;
    return (RowPair){upper, y + 1 < sheet->height ? upper + (size_t)sheet->width : upper};
}

ALWAYS_INLINE void store_block(Bits block, uint32_t *picture, RowPair rows, size_t count)
{
    block = in_rows(block);
    memcpy(picture + rows.lower, (uint32_t *)&block + BLOCK_WIDTH, count * sizeof *picture);
    memcpy(picture + rows.upper, &block, count * sizeof *picture);
}

void sheet_copy_out(const Sheet *sheet, Rows rows, SheetPart part, void *picture)
{
    const size_t width = (size_t)sheet->width;
    const int samples = sheet->samples;
    for (int y = rows.first; y < rows.end; y += BLOCK_HEIGHT) {
        const Cell *cells = sheet_block(sheet, 0, y / BLOCK_HEIGHT);
        RowPair pair = row_pair(sheet, y);
        size_t x = 0;
        for (; x + BLOCK_WIDTH <= width; x += BLOCK_WIDTH, cells += samples)
            store_block(part_of(cells, samples, part), (uint32_t *)picture + x, pair, BLOCK_WIDTH);
        if (x < width)
            store_block(part_of(cells, samples, part), (uint32_t *)picture + x, pair, width - x);
    }
}

/* The block whose top left pixel is that one of a picture, which has all of it. */
ALWAYS_INLINE Bits loaded_block(const uint32_t *first, int width)
{
    Bits block;
#pragma GCC unroll 4
    for (int x = 0; x < BLOCK_WIDTH; x++)
        block[x] = first[x], block[BLOCK_WIDTH + x] = first[width + x];
    return in_rows(block);
}

void sheet_paste(Sheet *sheet, Rows rows, const void *picture, Rect area)
{
    Rect inside = rect_overlap(area, (Rect){0, rows.first, sheet->width, rows.end - rows.first});
    Bounds bounds = {inside.x, inside.y, inside.x + inside.width, inside.y + inside.height};
    const int samples = sheet->samples;
    for (int y = bounds.top & -BLOCK_HEIGHT; inside.width > 0 && inside.height > 0 && y < bounds.bottom;
         y += BLOCK_HEIGHT) {
        Cell *cell = sheet_block(sheet, bounds.left / BLOCK_WIDTH, y / BLOCK_HEIGHT);
        for (int x = bounds.left & -BLOCK_WIDTH; x < bounds.right; x += BLOCK_WIDTH) {
            int first = (y - area.y) * area.width + x - area.x;
            Truth is_in = bounds_hold(bounds, x + LANE_COLUMNS, y + LANE_ROWS);
            Bits colors = anywhere(~is_in)
                              ? (Bits)gathered(picture, (first + LANE_ROWS * area.width + LANE_COLUMNS) & is_in)
                              : loaded_block((const uint32_t *)picture + first, area.width);
            for (int sample = 0; sample < samples; sample++, cell++)
                cell->colors = (Bits)whole_where(is_in, (Whole)opaque_and_swapped(colors), (Whole)cell->colors);
        }
    }
}

bool sheet_is_nearer(const Sheet *sheet, Bounds bounds, int32_t depth)
{
    int first = bounds.left >> BLOCK_WIDTH_BITS, last = (bounds.right - 1) >> BLOCK_WIDTH_BITS;
    for (int row = bounds.top / BLOCK_HEIGHT; row * BLOCK_HEIGHT < bounds.bottom; row++) {
        Truth reaches = {0};
        const Cell *cell = sheet_block(sheet, first, row);
        for (int column = first; column <= last; column++) {
            Whole x = column * BLOCK_WIDTH + LANE_COLUMNS, farthest = cell++->depths & (int)DEPTH_LEVELS;
            for (int sample = 1; sample < sheet->samples; sample++)
                farthest = whole_greatest(farthest, cell++->depths & (int)DEPTH_LEVELS);
            reaches |= (farthest >= depth) & (x >= bounds.left) & (x < bounds.right);
        }
        Whole y = row * BLOCK_HEIGHT + LANE_ROWS;
        if (anywhere(reaches & (y >= bounds.top) & (y < bounds.bottom)))
            return false;
    }
    return true;
}
