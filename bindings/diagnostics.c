/* What error messages need from C: the user's current line, found without making garbage, and near names. */
#include "arguments.h"
#include "base/spelling.h"
#include "modules.h"

/// The innermost running line that is the user's own, at or outside a level of the stack.
/// @names gimbal.core.diagnostics.user_line
/// @param first_level? integer As for `debug.getinfo`; 1 by default.
/// @return string? source The chunk's name; nothing if only the library is running.
/// @return integer line
/// @return integer level
static int l_user_line(lua_State *L)
{
    lua_Debug frame;
    int level = find_user_frame(L, (int)luaL_optinteger(L, 1, 1), &frame);
    if (level == 0)
        return 0;
    lua_pushstring(L, frame.source);
    lua_pushinteger(L, frame.currentline);
    lua_pushinteger(L, level);
    return 3;
}

/// The name that is fewest edits from what was typed.
/// @names gimbal.core.diagnostics.nearest
/// @param typed string
/// @param names string[]
/// @return string? nearest Nothing if there are no names.
/// @return boolean is_likely Whether it is near enough to be a slip of the hand.
static int l_nearest(lua_State *L)
{
    Spelling spelling = {.typed = check_string(L, 1)};
    check_type(L, 2, LUA_TTABLE);
    /* The table keeps each name alive after it is popped. */
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        spelling_offer(&spelling, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pushstring(L, spelling.nearest);
    lua_pushboolean(L, spelling_likely(&spelling) != NULL);
    return 2;
}

int open_diagnostics(lua_State *L)
{
    static const Binding BINDINGS[] = {
        {"diagnostics.user_line", l_user_line, 0},
        {"diagnostics.nearest", l_nearest, 0},
        {0},
    };
    return new_module(L, BINDINGS);
}
