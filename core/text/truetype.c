/* stb_truetype, built from its header because the system's library keeps its assertions, which end the process on
 * sound fonts that use a feature it lacks. */
#define STBTT_assert(condition) ((void)0)
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
