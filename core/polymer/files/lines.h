/* A data file as lines of words, where `#` starts a comment, with errors that name the file and the line. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_WORDS = 12 };

typedef struct {
    const char *items[MOST_WORDS]; /* empty strings after the last */
    int count;                     /* may be more than were kept */
} Words;

typedef struct {
    const char *path;
    Error *error;
    char *rest; /* the text not yet read, which reading cuts up; NULL at the end */
    uint32_t number;
    Words words, comment;
} Lines;

/* False at the end of the text. */
bool lines_next(Lines *lines);

/* Both set the error and return false. The first is about the present line. */
#define lines_fail(lines, ...) lines_fail_at(lines, (lines)->number, __VA_ARGS__)
bool lines_fail_at(const Lines *lines, uint32_t number, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Reads `count` finite numbers, or whole numbers, from `words`. The error calls them `what`. */
bool lines_numbers(const Lines *lines, const char *const *words, int count, const char *what, double *values);
bool lines_wholes(const Lines *lines, const char *const *words, int count, const char *what, int64_t *values);

/* Whether the words from `first` to the last spell `phrase`, in any letter case. */
bool words_spell(const Words *words, int first, const char *phrase);
