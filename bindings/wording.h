/* The phrases of argument errors, which the C bindings and the Lua library share. Each pushes and returns its text. */
#pragma once

#include <lua.h>

/* Such as `nil`, `"red"`, `a table` or `vec3`. */
const char *word_value(lua_State *L, int index);

/* `"a", "b" or "c"`, from a list that ends with NULL. */
const char *word_choices(lua_State *L, const char *const *words);

/* Why the key at that index is none of `fields`, with the nearest of them. */
const char *word_unknown_field(lua_State *L, int key, const char *const *fields);
