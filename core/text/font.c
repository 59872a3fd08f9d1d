#include "text/metrics.h"

#include "base/embedded.h"
#include "base/file.h"
#include "text/font_file.h"

#include <string.h>

enum { MOST_MEGABYTES = 256 };

static void destroy(Resource *resource)
{
    Font *font = (Font *)resource;
    atlas_free(&font->atlas);
    iconv_close(font->from_utf8);
    free(font->owned_bytes);
    free(font);
}

static Font *new_font(const stbtt_fontinfo *info, char *owned_bytes)
{
    Font *font = memory_zeroed(1, sizeof *font);
    font->resource = RESOURCE(destroy);
    font->owned_bytes = owned_bytes;
    font->info = *info;
    font->units_per_em = 1 / stbtt_ScaleForMappingEmToPixels(info, 1);
    stbtt_GetFontVMetrics(info, &font->ascent, &font->descent, &font->line_gap);
    font->x_height = font_ink_height(font, 'x');
    font->from_utf8 = iconv_open("WCHAR_T", "UTF-8");
    memset(font->glyphs, 0xff, sizeof font->glyphs); /* keys that nothing has */
    memset(font->kerning, 0xff, sizeof font->kerning);
    return font;
}

Font *font_builtin(FontFamily family)
{
    static const char *const NAMES[FONT_FAMILY_COUNT] = {
        "fonts/LiberationSans-Regular.ttf", "fonts/LiberationSerif-Regular.ttf", "fonts/LiberationMono-Regular.ttf"};
    stbtt_fontinfo info = {0};
    stbtt_InitFont(&info, (const uint8_t *)embedded_find(NAMES[family])->start, 0);
    return new_font(&info, NULL);
}

Font *font_load(const char *path, Error *error)
{
    FileContents file;
    if (!file_read(path, MOST_MEGABYTES, &file, error))
        return NULL;
    stbtt_fontinfo info = {0};
    const char *fault = font_file_open(&info, (const uint8_t *)file.bytes, file.size);
    if (!fault)
        return new_font(&info, file.bytes);
    free(file.bytes);
    error_set(error, "cannot read '%s': %s", path, fault);
    return NULL;
}

static int find_glyph_index(const Font *font, uint32_t character)
{
    int index = stbtt_FindGlyphIndex(&font->info, (int)character);
    return index >= 0 && index < font->info.numGlyphs ? index : 0;
}

Glyph font_glyph(Font *font, uint32_t character)
{
    size_t slot = character % FONT_CACHE_SIZE;
    if (font->glyphs[slot].character != character) {
        Glyph glyph = {.index = find_glyph_index(font, character)};
        stbtt_GetGlyphHMetrics(&font->info, glyph.index, &glyph.advance, NULL);
        font->glyphs[slot].character = character;
        font->glyphs[slot].glyph = glyph;
    }
    return font->glyphs[slot].glyph;
}

int font_kerning(Font *font, Glyph left, Glyph right)
{
    uint32_t pair = (uint32_t)left.index << 16 | (uint32_t)right.index;
    size_t slot = (size_t)(left.index * 67 + right.index) % FONT_CACHE_SIZE;
    if (font->kerning[slot].pair != pair) {
        font->kerning[slot].pair = pair;
        font->kerning[slot].amount = stbtt_GetGlyphKernAdvance(&font->info, left.index, right.index);
    }
    return font->kerning[slot].amount;
}

int font_ink_height(const Font *font, int character)
{
    int index = find_glyph_index(font, (uint32_t)character), top = 0;
    if (index > 0)
        stbtt_GetGlyphBox(&font->info, index, NULL, NULL, NULL, &top);
    return top;
}
