/* GLUT's stroke fonts, from Hershey's simplex Roman, on which they are based: most glyphs need only moving. */
#include "text/glut_font.h"

#include "base/embedded.h"
#include "mesh/builder.h"

#include <math.h>
#include <string.h>

enum { FIRST = '!', LAST = '~' };

static const float GRID = 100.0F / 21; /* Hershey's capitals are 21 high and GLUT's 100 */

/* Where each character's ink starts in freeglut's Roman. Its Mono Roman centres the ink. */
// clang-format off
static const float ROMAN_LEFT_EDGES[LAST - FIRST + 1] = {
      8.62F,   4.02F,   3.20F,   4.82F,   6.36F,   5.98F,   4.44F,   7.58F,   5.28F,   6.96F,   5.98F,   8.76F,
      7.38F,   8.34F,   7.24F,   4.98F,  11.82F,   5.42F,   5.00F,   3.88F,   4.86F,   5.58F,   5.56F,   5.60F,
      6.60F,   9.32F,   8.20F,   3.06F,   5.70F,   2.78F,   8.42F,   6.36F,   2.50F,  11.42F,   6.66F,  11.96F,
     11.42F,  11.42F,   7.06F,  11.42F,  10.86F,   2.50F,  11.28F,  11.68F,  10.86F,  11.14F,   6.24F,  12.10F,
      5.30F,  11.68F,   8.00F,   2.36F,  11.54F,   2.36F,   2.22F,   2.50F,   1.52F,   2.50F,   7.78F,   5.84F,
      4.44F,   5.98F,  -1.10F,  28.26F,   6.68F,   8.76F,   5.52F,   4.64F,   5.72F,   0.68F,   5.36F,   9.60F,
     10.02F,  -1.66F,   9.60F,  10.02F,   9.60F,   9.18F,   4.98F,   9.46F,   4.84F,   9.46F,   4.70F,   0.54F,
      9.46F,   1.80F,   2.50F,   1.66F,   1.80F,   4.44F,   7.38F,  11.54F,   9.18F,   2.92F,
};
// clang-format on

/* On Hershey's grid, from the baseline up. */
typedef struct {
    char character;
    float width, bottom, top;
} Ink;

/* The characters to which freeglut gives another size or place. */
static const Ink REFITTED[] = {
    {'\'', 0, 14, 21}, {'*', 10, 3, 15},  {'/', 14, -3, 21}, {'@', 13, 3, 16},
    {'^', 16, 9, 23},  {'_', 22, -7, -7}, {'`', 6, 15, 21},
};

/* Hershey's set has an upward arrow and curly quotes in these places. They are written as its file would have them. */
static const char *const REDRAWN[LAST + 1] = {['\''] = "RFRM\n", ['^'] = "JRRDZR\n", ['`'] = "OFUL\n"};

/* The file has a line for each character from the space on. After ten columns of numbers and margins come pairs of
 * letters, x and y counted from 'R' with y down and the baseline at '['. The pair " R" lifts the pen. */
static const char *find_pairs(int character)
{
    if (REDRAWN[character])
        return REDRAWN[character];
    const char *line = embedded_find("fonts/rowmans.jhf")->start;
    for (int skipped = ' '; skipped < character; skipped++)
        line = strchr(line, '\n') + 1;
    return line + 10;
}

static void trace(const char *pair, MeshBuilder *builder)
{
    for (size_t stroke_length = 0;; pair += 2) {
        if (pair[0] != ' ' && pair[0] != '\n') {
            array_push(&builder->vertices, (Vertex){.position = {(float)pair[0], (float)('[' - pair[1]), 0, 1}});
            stroke_length++;
            continue;
        }
        mesh_builder_join(builder, JOIN_LINE_STRIP, NULL, stroke_length);
        stroke_length = 0;
        if (pair[0] == '\n')
            return;
    }
}

static void find_range(MeshBuilder *builder, int axis, float *low, float *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    array_each (vertex, &builder->vertices) {
        *low = fminf(*low, vertex->position[axis]);
        *high = fmaxf(*high, vertex->position[axis]);
    }
}

static void stretch_to_range(MeshBuilder *builder, int axis, float new_low, float new_high)
{
    float low, high;
    find_range(builder, axis, &low, &high);
    float scale = high > low ? (new_high - new_low) / (high - low) : 0;
    array_each (vertex, &builder->vertices)
        vertex->position[axis] = new_low + (vertex->position[axis] - low) * scale;
}

static Ink choose_ink(MeshBuilder *builder, int character)
{
    for (size_t i = 0; i < COUNT_OF(REFITTED); i++) {
        if (REFITTED[i].character == character)
            return REFITTED[i];
    }
    float left, right, bottom, top;
    find_range(builder, 0, &left, &right);
    find_range(builder, 1, &bottom, &top);
    return (Ink){.width = right - left, .bottom = bottom, .top = top};
}

static Mesh *make_strokes(GlutFont font, int character)
{
    MeshBuilder builder = {0};
    trace(find_pairs(character), &builder);
    Ink ink = choose_ink(&builder, character);
    float left = font == GLUT_FONT_STROKE_ROMAN ? ROMAN_LEFT_EDGES[character - FIRST]
                                                : (glut_font_advance(font, character) - ink.width * GRID) / 2;
    stretch_to_range(&builder, 0, left, left + ink.width * GRID);
    stretch_to_range(&builder, 1, ink.bottom * GRID, ink.top * GRID);
    Mesh *mesh = mesh_builder_finish(&builder);
    mesh_builder_free(&builder);
    return mesh;
}

Mesh *glut_font_strokes(GlutGlyphs *glyphs, GlutFont font, int character)
{
    if (!glut_font_is_stroke(font) || character < FIRST || character > LAST)
        return NULL;
    Mesh **mesh = &glyphs->strokes[font][character];
    if (!*mesh)
        *mesh = make_strokes(font, character);
    return *mesh;
}
