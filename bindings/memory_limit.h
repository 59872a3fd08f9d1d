/* A limit on what Lua holds, so that a table that grows for ever ends in an error and not in a frozen machine. */
#pragma once

#include <lua.h>

typedef struct {
    lua_State *L;
    size_t bytes;
} MemoryLimit;

/* `limit` must outlive the state. */
void limit_memory(lua_State *L, MemoryLimit *limit);
