/* What GLU's objects share. Each is a userdata, passed first, whose first user value is a table of its callbacks. */
#pragma once

#include "classic/classic.h"
#include "mesh/glu_library.h"

/* Pushes a zeroed object. `collect` may be NULL. */
void *glu_new_object(lua_State *L, const char *metatable, size_t size, lua_CFunction collect);

/* Stores argument 3, a function or nil, as the callback `name`. */
void glu_set_callback(lua_State *L, Enum name);

/* The callback `name` also comes in a form that takes the object's data last, and that one wins. */
bool glu_has_callback(lua_State *L, Enum name);

/* Calls it, if it is set, with that many values from the top of the stack, and leaves `results` in their place. */
void glu_call(lua_State *L, Enum name, int arguments, int results);

/* Takes the value on top as the object's data. */
void glu_set_data(lua_State *L);

/* Tells the error callback or, with none, warns. Returns 0. */
int glu_report(lua_State *L, Enum code);

/* Moves the calls into a userdata that this pushes, so that a callback may raise. Reports the context's error, and
 * keeps none, unless they were `made`. */
const GluCall *glu_keep_calls(lua_State *L, GluCalls *calls, bool made, size_t *count);

/* Pushes a table of that many numbers. */
void glu_push_floats(lua_State *L, const float *values, int count);
