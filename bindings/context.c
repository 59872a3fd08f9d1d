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

void context_close(Context *context)
{
    recorder_free(context->recorder);
    stbds_shfree(context->names);
}

int report_error(lua_State *L)
{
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
