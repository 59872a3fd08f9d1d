/* The inside of a font, for the files that set text with it. Lengths are in the font's own units. */
#pragma once

#include "text/atlas.h"

#include <iconv.h>

typedef struct {
    int index, advance;
} Glyph;

enum { FONT_CACHE_SIZE = 2048 };

struct Font {
    Resource resource;
    char *owned_bytes;
    stbtt_fontinfo info;
    float units_per_em;
    int ascent, descent, line_gap; /* the descent is negative */
    int x_height;                  /* 0 if there is no x */
    Atlas atlas;
    iconv_t from_utf8;

    /* stb_truetype searches the file for each of these. A newcomer takes the place of whatever shares its slot. */
    struct {
        uint32_t character;
        Glyph glyph;
    } glyphs[FONT_CACHE_SIZE];
    struct {
        uint32_t pair;
        int amount;
    } kerning[FONT_CACHE_SIZE];
};

/* A character that the font lacks gives glyph 0, which is usually a box. */
Glyph font_glyph(Font *font, uint32_t character);
int font_kerning(Font *font, Glyph left, Glyph right);

/* How far the character's ink rises above the baseline. */
int font_ink_height(const Font *font, int character);
