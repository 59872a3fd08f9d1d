/* `difference EXPECTED ACTUAL DIFF` says how far two pictures differ, forgiving one pixel of rasterisation and a little
 * rounding. It prints three figures, each per pixel that either picture draws on:
 *   wrong    the share with no like pixel among the nine around the same place in the other picture
 *   changed  the share that differs in place
 *   bias     the net brightness, of 255: thinner lines or a darker picture show here
 * DIFF shows both pictures, then the wrong pixels in magenta. It shares no code with the program that it judges. */
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNEL_TOLERANCE = 8 };

typedef struct {
    int width, height;
    uint8_t *pixels;
} Picture;

typedef struct {
    long drawn, wrong, changed, net[3];
} Totals;

static int clamp(int value, int count)
{
    return value < 0 ? 0 : value < count ? value : count - 1;
}

static uint8_t *pixel(const Picture *picture, int x, int y)
{
    return picture->pixels + 3 * ((size_t)clamp(y, picture->height) * picture->width + clamp(x, picture->width));
}

static bool are_alike(const uint8_t *a, const uint8_t *b)
{
    return abs(a[0] - b[0]) <= CHANNEL_TOLERANCE && abs(a[1] - b[1]) <= CHANNEL_TOLERANCE &&
           abs(a[2] - b[2]) <= CHANNEL_TOLERANCE;
}

static bool has_like_near(const Picture *picture, int x, int y, const uint8_t *color)
{
    for (int n = 0; n < 9; n++)
        if (are_alike(color, pixel(picture, x + n % 3 - 1, y + n / 3 - 1)))
            return true;
    return false;
}

/* The commonest colour. */
static const uint8_t *find_background(const Picture *picture)
{
    uint32_t *counts = calloc(1 << 24, sizeof *counts), most = 0;
    const uint8_t *commonest = picture->pixels, *last = pixel(picture, picture->width, picture->height);
    if (!counts)
        abort();
    for (const uint8_t *color = picture->pixels; color <= last; color += 3) {
        uint32_t count = ++counts[color[0] << 16 | color[1] << 8 | color[2]];
        if (count > most) {
            most = count;
            commonest = color;
        }
    }
    free(counts);
    return commonest;
}

static Totals compare(const Picture *expected, const Picture *actual, const Picture *diff)
{
    Totals totals = {0};
    const uint8_t *background = find_background(expected), magenta[] = {255, 0, 255};
    for (int i = 0; i < expected->width * expected->height; i++) {
        int x = i % expected->width, y = i / expected->width;
        const uint8_t *a = pixel(expected, x, y), *b = pixel(actual, x, y);
        bool changed = !are_alike(a, b);
        bool wrong = changed && !(has_like_near(actual, x, y, a) && has_like_near(expected, x, y, b));
        totals.drawn += memcmp(a, background, 3) != 0 || memcmp(b, background, 3) != 0;
        totals.changed += changed;
        totals.wrong += wrong;
        for (int channel = 0; channel < 3; channel++) {
            totals.net[channel] += a[channel] - b[channel];
            pixel(diff, x, y)[channel] = a[channel];
            pixel(diff, x + expected->width, y)[channel] = b[channel];
            pixel(diff, x + 2 * expected->width, y)[channel] = wrong ? magenta[channel] : b[channel] / 3;
        }
    }
    return totals;
}

static void print_figures(const Totals *totals)
{
    long bias = 0;
    for (int channel = 0; channel < 3; channel++)
        bias = labs(totals->net[channel]) > bias ? labs(totals->net[channel]) : bias;
    double drawn = totals->drawn ? (double)totals->drawn : 1;
    printf("%f wrong %f changed %f bias\n", (double)totals->wrong / drawn, (double)totals->changed / drawn,
           (double)bias / drawn);
}

__attribute__((noreturn)) static void give_up(const char *subject, const char *cause)
{
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

static Picture load(const char *path)
{
    Picture picture;
    picture.pixels = stbi_load(path, &picture.width, &picture.height, NULL, 3);
    if (!picture.pixels || picture.width < 1)
        give_up(path, stbi_failure_reason());
    return picture;
}

int main(int count, char **words)
{
    if (count != 4)
        give_up("usage", "difference EXPECTED ACTUAL DIFF");
    Picture expected = load(words[1]), actual = load(words[2]);
    if (expected.width != actual.width || expected.height != actual.height)
        give_up(words[2], "not of the expected size");
    Picture diff = {3 * expected.width, expected.height, calloc((size_t)expected.width * expected.height, 9)};
    if (!diff.pixels)
        abort();
    Totals totals = compare(&expected, &actual, &diff);
    stbi_write_force_png_filter = 0; /* trying them all takes longer than the comparison */
    if (!stbi_write_png(words[3], diff.width, diff.height, 3, diff.pixels, 3 * diff.width))
        give_up(words[3], "cannot be written");
    print_figures(&totals);
    free(diff.pixels);
    return EXIT_SUCCESS;
}
