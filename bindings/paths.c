#include "paths.h"

#include "arguments.h"
#include "modules.h"

#include <string.h>

static const char FOLDER_KEY[] = "gimbal.folder";

static const char *check_file_name(lua_State *L, int index)
{
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    if (name[0] == '\0' || strlen(name) != lua_rawlen(L, index))
        raise_expected(L, index, "a file name");
    return name;
}

const char *check_path(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    const char *name = check_file_name(L, index);
    if (lua_getfield(L, LUA_REGISTRYINDEX, FOLDER_KEY) == LUA_TSTRING && name[0] != '/') {
        lua_pushvalue(L, index);
        lua_concat(L, 2);
        lua_replace(L, index);
    } else {
        lua_pop(L, 1);
    }
    return lua_tostring(L, index);
}

/// Sets the folder in which scripts' relative file names resolve.
/// @names gimbal.core.paths.set_folder
/// @param folder string? The working folder if nil, "" or ".".
static int l_set_folder(lua_State *L)
{
    const char *folder = lua_isnoneornil(L, 1) ? "" : check_string(L, 1);
    if (folder[0] == '\0' || strcmp(folder, ".") == 0)
        lua_pushnil(L);
    else
        lua_pushfstring(L, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    lua_setfield(L, LUA_REGISTRYINDEX, FOLDER_KEY);
    return 0;
}

/// The path that a script means by a file name.
/// @names gimbal.core.paths.resolve
/// @param name string
/// @return string path
static int l_resolve(lua_State *L)
{
    lua_pushstring(L, check_path(L, 1));
    return 1;
}

int open_paths(lua_State *L)
{
    static const Binding FUNCTIONS[] = {
        {"paths.set_folder", l_set_folder, 0},
        {"paths.resolve", l_resolve, 0},
        {0},
    };
    return new_module(L, FUNCTIONS);
}
