/* TrueType and OpenType fonts. Each is a Resource, and keeps the pictures of the glyphs that it has drawn. */
#pragma once

#include "image/texture.h"

typedef struct Font Font;

typedef enum { FONT_SANS, FONT_SERIF, FONT_MONO, FONT_FAMILY_COUNT } FontFamily;

/* A new font from the Liberation faces inside the program. Keep it, as its glyphs are drawn only once. */
Font *font_builtin(FontFamily family);

Font *font_load(const char *path, Error *error);

/* A glyph's picture: white, with coverage in alpha, one texel to a pixel. y runs down, as does v. */
typedef struct {
    int x, y, width, height;
    float u0, v0, u1, v1; /* at the top left and bottom right corners */
    Texture *texture;     /* borrowed until the font is next used or released: retain it to keep it longer */
} TextQuad;
