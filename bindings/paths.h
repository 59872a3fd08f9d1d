/* File names that scripts give, which resolve beside the script. */
#pragma once

#include <lua.h>

/* Replaces the argument with the resolved name, so call it once for each. */
const char *check_path(lua_State *L, int index);
