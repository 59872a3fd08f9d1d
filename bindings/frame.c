/* The recorded frame as Lua values, for tests and tools. */
#include "color.h"
#include "context.h"
#include "mat4.h"
#include "modules.h"

/// @class RecordedStep A call, where the frame was traced.
/// @field call? string Such as "gfx.cube".
/// @field file? string
/// @field line? integer

/// @class RecordedDraw: RecordedStep
/// @field matrix mat4 To the world for the toolkit, and to eye space in a classic program.
/// @field center vec3 Of its bounding box, in that space.
/// @field size vec3 Of its bounding box, before the matrix.
/// @field color number[]
/// @field primitives integer How many points, lines or triangles.
/// @field group? string The innermost named push.
/// @field transforms RecordedStep[] Those that acted on it, in the order that they acted.

static void set_site(lua_State *L, CallSite site)
{
    lua_pushstring(L, site.call);
    lua_setfield(L, -2, "call");
    lua_pushstring(L, site.file);
    lua_setfield(L, -2, "file");
    lua_pushinteger(L, site.line);
    lua_setfield(L, -2, "line");
}

static void set_history(lua_State *L, const Step *last)
{
    if (last && last->kind == STEP_DRAW)
        set_site(L, last->site);
    lua_pushstring(L, last && last->group ? last->group->name : NULL);
    lua_setfield(L, -2, "group");
    lua_newtable(L);
    for (const Step *step = last; step; step = step->previous) {
        if (step->kind != STEP_TRANSFORM)
            continue;
        lua_newtable(L);
        set_site(L, step->site);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    lua_setfield(L, -2, "transforms");
}

static void set_point(lua_State *L, const char *field, Float4 point)
{
    push_point(L, (const double[]){point[0], point[1], point[2]});
    lua_setfield(L, -2, field);
}

static void push_draw(lua_State *L, const Draw *draw)
{
    Float4 low = float4_point(draw->mesh->low) * float4_point(draw->scale);
    Float4 high = float4_point(draw->mesh->high) * float4_point(draw->scale);
    lua_newtable(L);
    push_mat4(L, draw->matrix);
    lua_setfield(L, -2, "matrix");
    set_point(L, "center", matrix_apply(draw->matrix, (low + high) / 2));
    set_point(L, "size", high - low);
    push_rgba(L, draw->color);
    lua_setfield(L, -2, "color");
    lua_pushinteger(L, draw->mesh->index_count / draw->mesh->primitive);
    lua_setfield(L, -2, "primitives");
    set_history(L, draw->step);
}

/// What has been drawn in the frame being recorded, in order.
/// @names gimbal.core.frame.draws
/// @return RecordedDraw[]
static int l_draws(lua_State *L)
{
    bool was_collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    lua_gc(L, LUA_GCSTOP); /* a finaliser might draw, and so move the draws */
    lua_newtable(L);
    array_each (draw, &recorder_frame(context_of(L)->recorder)->draws) {
        if (!draw->mesh)
            continue;
        push_draw(L, draw);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    if (was_collecting)
        lua_gc(L, LUA_GCRESTART);
    return 1;
}

int open_frame(lua_State *L)
{
    static const Binding BINDINGS[] = {{"frame.draws", l_draws, 0}, {0}};
    return new_module(L, BINDINGS);
}
