/* stb_truetype trusts its input, so a user's font is checked before it gets there. */
#pragma once

#include <stb_truetype.h>
#include <stddef.h>
#include <stdint.h>

/* Opens the first font in the file's bytes, which must outlive `info`. Returns NULL, or what is wrong with them. */
const char *font_file_open(stbtt_fontinfo *info, const uint8_t *bytes, size_t size);
