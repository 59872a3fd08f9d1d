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
        cell->depths = whole_where(mask.depths, value.depths, cell->depths);
        cell->colors = (Bits)whole_where((Whole)mask.colors, (Whole)value.colors, (Whole)cell->colors);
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

ALWAYS_INLINE Bits part_of(const Cell *cells, int samples, SheetPart part)
{
    if (part != SHEET_COLORS)
        return (Bits)cells->depths << (part == SHEET_DEPTH_STENCIL ? 8 : 0);
    if (samples == 1)
        return cells->colors | 0xFF000000;
    OpenColors sum = {(Halves){0} + 2, (Halves){0} + 2};
#pragma GCC unroll 4
    for (int i = 0; i < SHEET_MOST_SAMPLES; i++) {
        sum.even += colors_opened(cells[i].colors).even;
        sum.odd += colors_opened(cells[i].colors).odd;
    }
    return (Bits)(sum.even >> 2 | sum.odd >> 2 << 8) | 0xFF000000;
}

/* One row of a block, as far as `count` pixels. */
ALWAYS_INLINE void store_row(Bits block, int row, uint32_t *to, int count)
{
    uint32_t pixels[BLOCK_WIDTH];
#pragma GCC unroll 4
    for (int x = 0; x < BLOCK_WIDTH; x++)
        pixels[x] = block[x / 2 * 4 + x % 2 + 2 * row];
    memcpy(to, pixels, (size_t)count * sizeof *to);
}

void sheet_copy_out(const Sheet *sheet, Rows rows, SheetPart part, void *picture)
{
    const int width = sheet->width, samples = sheet->samples;
    for (int y = rows.first; y < rows.end; y += BLOCK_HEIGHT) {
        const Cell *cells = sheet_block(sheet, 0, y / BLOCK_HEIGHT);
        uint32_t *upper = (uint32_t *)picture + (size_t)y * (size_t)width;
        uint32_t *lower = y + 1 < rows.end ? upper + width : upper; /* if there is none, it is written over */
        int x = 0;
        for (; x + BLOCK_WIDTH <= width; x += BLOCK_WIDTH, cells += samples) {
            Bits block = part_of(cells, samples, part);
            store_row(block, 1, lower + x, BLOCK_WIDTH);
            store_row(block, 0, upper + x, BLOCK_WIDTH);
        }
        if (x < width) {
            store_row(part_of(cells, samples, part), 1, lower + x, width - x);
            store_row(part_of(cells, samples, part), 0, upper + x, width - x);
        }
    }
}
