/* stb_truetype notices no damage, and would draw nonsense, so a user's font is checked before it gets there. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns NULL, or what is wrong with the first font in a file's bytes. */
const char *font_file_check(const uint8_t *bytes, size_t size);
