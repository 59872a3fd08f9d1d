/* The expected figures are freeglut 3.4's. */
#include "text/glut_font.h"

#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void a_string_is_as_long_as_its_widest_line(void **state)
{
    (void)state;
    static const char TEXT[] = "i\nHello, GLUT 123 \xe9\nWW";
    static const float LENGTHS[GLUT_FONT_COUNT] = {1152.132F, 1676.192F, 153, 136, 80, 192, 85, 104, 151};
    for (GlutFont font = 0; font < GLUT_FONT_COUNT; font++)
        assert_float_equal(glut_font_length(font, TEXT, sizeof TEXT - 1), LENGTHS[font], 0.01);
    assert_float_equal(glut_font_height(GLUT_FONT_HELVETICA_18), 23, 0);
}

static void characters_without_a_glyph_draw_nothing(void **state)
{
    (void)state;
    static const int CASES[][2] = {{-1, 0}, {0, 0}, {'\t', 5}, {' ', 5}, {140, 5}, {160, 5}, {256, 0}};
    GlutGlyphs glyphs = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_float_equal(glut_font_advance(GLUT_FONT_HELVETICA_18, CASES[i][0]), CASES[i][1], 0);
        assert_false(glut_font_bitmap(&glyphs, GLUT_FONT_HELVETICA_18, CASES[i][0], &(TextQuad){0}));
        assert_null(glut_font_strokes(&glyphs, GLUT_FONT_STROKE_ROMAN, CASES[i][0]));
    }
}

static void bitmap_glyphs_stand_on_the_baseline_within_their_advance(void **state)
{
    (void)state;
    static const int CAPITAL_HEIGHTS[GLUT_FONT_COUNT] = {0, 0, 10, 9, 7, 17, 8, 9, 14};
    GlutGlyphs glyphs = {0};
    for (GlutFont font = GLUT_FONT_9_BY_15; font < GLUT_FONT_COUNT; font++) {
        TextQuad quad;
        assert_true(glut_font_bitmap(&glyphs, font, 'H', &quad));
        assert_int_equal(quad.y + quad.height, 0);
        assert_in_range(quad.height, CAPITAL_HEIGHTS[font], CAPITAL_HEIGHTS[font] + 1);
        for (int character = '!'; character <= 255; character = character == '~' ? 161 : character + 1) {
            assert_true(glut_font_bitmap(&glyphs, font, character, &quad));
            assert_true(quad.x >= -2 && quad.x + quad.width <= glut_font_advance(font, character) + 3);
        }
    }
    glut_glyphs_free(&glyphs);
}

static void strokes_fill_the_same_boxes(void **state)
{
    (void)state;
    static const struct {
        GlutFont font;
        char character;
        float left, right, bottom, top;
    } CASES[] = {
        {GLUT_FONT_STROKE_ROMAN, 'A', 2.50F, 78.69F, 0.00F, 100.00F},
        {GLUT_FONT_STROKE_ROMAN, 'g', 5.36F, 62.50F, -33.33F, 66.67F},
        {GLUT_FONT_STROKE_ROMAN, '1', 11.82F, 35.63F, 0.00F, 100.00F},
        {GLUT_FONT_STROKE_ROMAN, '/', 7.24F, 73.91F, -14.29F, 100.00F},
        {GLUT_FONT_STROKE_ROMAN, '@', 6.36F, 68.26F, 14.29F, 76.19F},
        {GLUT_FONT_STROKE_ROMAN, '^', 5.98F, 82.17F, 42.86F, 109.52F},
        {GLUT_FONT_STROKE_MONO_ROMAN, 'i', 47.62F, 57.14F, 0.00F, 104.76F},
        {GLUT_FONT_STROKE_MONO_ROMAN, 'W', 4.76F, 100.00F, 0.00F, 100.00F},
    };
    GlutGlyphs glyphs = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Mesh *mesh = glut_font_strokes(&glyphs, CASES[i].font, CASES[i].character);
        assert_float_equal(mesh->low[0], CASES[i].left, 0.02);
        assert_float_equal(mesh->high[0], CASES[i].right, 0.02);
        assert_float_equal(mesh->low[1], CASES[i].bottom, 0.02);
        assert_float_equal(mesh->high[1], CASES[i].top, 0.02);
    }
    glut_glyphs_free(&glyphs);
}

static void every_stroke_character_is_made_once(void **state)
{
    (void)state;
    GlutGlyphs glyphs = {0};
    for (int character = '!'; character <= '~'; character++) {
        const Mesh *mesh = glut_font_strokes(&glyphs, GLUT_FONT_STROKE_ROMAN, character);
        assert_int_equal(mesh->primitive, PRIMITIVE_LINES);
        assert_ptr_equal(glut_font_strokes(&glyphs, GLUT_FONT_STROKE_ROMAN, character), mesh);
    }
    assert_int_equal(glut_font_strokes(&glyphs, GLUT_FONT_STROKE_ROMAN, 'H')->index_count, 6);
    glut_glyphs_free(&glyphs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_is_as_long_as_its_widest_line),
        cmocka_unit_test(characters_without_a_glyph_draw_nothing),
        cmocka_unit_test(bitmap_glyphs_stand_on_the_baseline_within_their_advance),
        cmocka_unit_test(strokes_fill_the_same_boxes),
        cmocka_unit_test(every_stroke_character_is_made_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
