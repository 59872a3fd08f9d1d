#include "wording.h"

#include "base/spelling.h"

#include <lauxlib.h>
#include <math.h>

const char *word_value(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNONE:
        return lua_pushliteral(L, "nothing");
    case LUA_TNUMBER:
        return isnan(lua_tonumber(L, index)) ? lua_pushliteral(L, "NaN") : luaL_tolstring(L, index, NULL);
    case LUA_TNIL:
    case LUA_TBOOLEAN:
        return luaL_tolstring(L, index, NULL);
    case LUA_TSTRING:
        return lua_rawlen(L, index) > 40 ? lua_pushliteral(L, "a long string")
                                         : lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    default:
        if (luaL_getmetafield(L, index, "__name") == LUA_TSTRING)
            return lua_tostring(L, -1);
        return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

const char *word_choices(lua_State *L, const char *const *words)
{
    luaL_checkstack(L, 4, NULL);
    lua_pushliteral(L, "");
    for (int i = 0; words[i]; i++) {
        const char *separator = words[i + 1] ? ", " : " or ";
        lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : separator, words[i]);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

const char *word_unknown_field(lua_State *L, int key, const char *const *fields)
{
    Spelling spelling = {.typed = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : NULL};
    const char *known = word_choices(L, fields);
    if (!spelling.typed)
        return lua_pushfstring(L, "every value in the table needs a name: %s", known);
    for (int i = 0; fields[i]; i++)
        spelling_offer(&spelling, fields[i]);
    if (spelling_likely(&spelling))
        return lua_pushfstring(L, "unknown field '%s'; did you mean '%s'?", spelling.typed, spelling.nearest);
    return lua_pushfstring(L, "unknown field '%s' (the nearest is '%s'); use %s", spelling.typed, spelling.nearest,
                           known);
}
