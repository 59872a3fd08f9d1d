#include "context.h"

#include <stb_ds.h>
#include <string.h>

struct InternedName {
    char *key;
};

void context_open(Context *context, lua_State *L)
{
    *context = (Context){
        .recorder = recorder_new(), .width = 1, .height = 1, .samples = 1, .pixel_scale = 1, .shortcuts = SHORTCUT_ALL};
    stbds_sh_new_arena(context->names);
    *(Context **)lua_getextraspace(L) = context;
}

Recorder *context_new_recorder(Context *context, int width, int height)
{
    Recorder *recorder = recorder_new();
    recorder_resize(recorder, width, height, context->pixel_scale);
    recorder_set_drain(recorder, pixels_drain, context);
    recorder_set_reader(recorder, (PixelReader){pixels_read, context});
    recorder_set_tracing(recorder, context->is_tracing);
    return recorder;
}

void context_close(Context *context)
{
    context->renderer = NULL; /* its OpenGL context is gone */
    panes_close(context);
    recorder_free(context->recorder);
    recorder_free(context->overlay.recorder);
    mesh_builder_free(&context->array_builder);
    stbds_shfree(context->names);
}

static const char CALL_ERROR[] = "gimbal.call_error";

bool call_from_core(lua_State *L, Error *error)
{
    if (lua_pcall(L, 0, 0, 0) == LUA_OK)
        return true;
    lua_setfield(L, LUA_REGISTRYINDEX, CALL_ERROR);
    return error_set(error, "a draw function failed");
}

void raise_if_call_failed(lua_State *L)
{
    if (lua_getfield(L, LUA_REGISTRYINDEX, CALL_ERROR) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, CALL_ERROR);
    lua_error(L);
}

int report_error(lua_State *L)
{
    raise_if_call_failed(L);
    Context *context = context_of(L);
    if (!context->error.gl_code || !binding_is_classic(L))
        raise_error(L, "%s", context->error.message);
    recorder_note_error(context->recorder, &context->error);
    unsigned code = context->error.gl_code;
    lua_pushstring(L, context->error.message);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gimbal.classic.rejection");
    lua_call(L, 1, 1);
    lua_insert(L, -2);
    lua_pushstring(L, binding_name(L));
    lua_pushinteger(L, code);
    lua_call(L, 3, 0);
    return 0;
}

static const char *intern(Context *context, const char *name)
{
    if (stbds_shgeti(context->names, name) < 0)
        stbds_shputs(context->names, ((struct InternedName){(char *)name}));
    return stbds_shgetp(context->names, name)->key;
}

void trace_call(lua_State *L, OpKind kind)
{
    if (!recorder_is_traced(kind))
        return;
    Context *context = context_of(L);
    Op op = {.kind = OP_SITE, .site = {.call = intern(context, binding_name(L))}};
    lua_Debug frame;
    if (find_user_frame(L, 1, &frame)) {
        op.site.file = intern(context, *frame.source == '@' ? frame.source + 1 : frame.short_src);
        op.site.line = frame.currentline;
    }
    recorder_apply(context->recorder, &op, &context->error); /* if this fails, so does the op that follows */
}
