/* The names of keys and mouse buttons. A key that types something is named by the character that it types with no
 * shift, in the user's layout; every other has a word. */
#pragma once

typedef struct {
    int code; /* GLFW's: its keys and buttons do not overlap */
    const char *name;
} KeyWord;

/* Ends with an entry whose name is NULL. Twin keys, such as the two shifts, share a name. */
extern const KeyWord KEY_WORDS[];

/* NULL for a key with no name, such as a dead key. The text lasts until the next call. */
const char *key_name(int code, int scancode);
