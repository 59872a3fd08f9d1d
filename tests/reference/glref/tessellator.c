/* gluTessCallback and gluTessVertex, whose data are Lua values. All tessellators share one set of callbacks. */
#include "calls.h"

#include <lauxlib.h>

/* GLU gives these callbacks no pointer of the caller's but the polygon's data, which is the Lua state. */
static lua_State *push_callback(void *polygon_data, GLenum name)
{
    lua_rawgeti(polygon_data, LUA_REGISTRYINDEX, -(lua_Integer)name);
    return polygon_data;
}

static void on_begin(GLenum mode, void *L)
{
    lua_pushinteger(push_callback(L, GLU_TESS_BEGIN), mode);
    lua_call(L, 1, 0);
}

static void on_vertex(void *data, void *L)
{
    lua_rawgetp(push_callback(L, GLU_TESS_VERTEX), LUA_REGISTRYINDEX, data);
    lua_call(L, 1, 0);
}

static void on_end(void *L)
{
    lua_call(push_callback(L, GLU_TESS_END), 0, 0);
}

static void on_error(GLenum code, void *L)
{
    lua_pushinteger(push_callback(L, GLU_TESS_ERROR), code);
    lua_call(L, 1, 0);
}

static void on_edge_flag(GLboolean flag, void *L)
{
    lua_pushboolean(push_callback(L, GLU_TESS_EDGE_FLAG), flag);
    lua_call(L, 1, 0);
}

static void on_combine(const double position[3], void *const data[4], const float weights[4], void **made, void *L)
{
    push_callback(L, GLU_TESS_COMBINE);
    for (int list = 0; list < 3; list++) {
        lua_newtable(L);
        for (int i = 0; i < (list == 0 ? 3 : 4); i++) {
            if (list == 1)
                lua_rawgetp(L, LUA_REGISTRYINDEX, data[data[i] ? i : 0]);
            else
                lua_pushnumber(L, list == 0 ? position[i] : weights[i]);
            lua_rawseti(L, -2, i + 1);
        }
    }
    lua_call(L, 3, 1);
    *made = (void *)lua_topointer(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, *made);
}

static int l_callback(lua_State *L)
{
    const _GLUfuncptr relays[] = {(_GLUfuncptr)on_begin, (_GLUfuncptr)on_vertex,    (_GLUfuncptr)on_end,
                                  (_GLUfuncptr)on_error, (_GLUfuncptr)on_edge_flag, (_GLUfuncptr)on_combine};
    lua_Integer name = luaL_checkinteger(L, 2), place = name - GLU_TESS_BEGIN;
    luaL_argcheck(L, place >= 0 && name <= GLU_TESS_COMBINE, 2, "glref has no _DATA callbacks");
    gluTessCallback(lua_touserdata(L, 1), (GLenum)(GLU_TESS_BEGIN_DATA + place), relays[place]);
    lua_settop(L, 3);
    lua_rawseti(L, LUA_REGISTRYINDEX, -name);
    return 0;
}

static int l_begin_polygon(lua_State *L)
{
    gluTessBeginPolygon(lua_touserdata(L, 1), L);
    return 0;
}

static int l_vertex(lua_State *L)
{
    double *position = calls_to_array(L, 2, 'D');
    lua_settop(L, lua_isnoneornil(L, 3) ? 2 : 3);
    lua_rawsetp(L, LUA_REGISTRYINDEX, position);
    gluTessVertex(lua_touserdata(L, 1), position, position);
    return 0;
}

void tessellator_open(lua_State *L)
{
    lua_register(L, "gluTessCallback", l_callback);
    lua_register(L, "gluTessBeginPolygon", l_begin_polygon);
    lua_register(L, "gluTessVertex", l_vertex);
}
