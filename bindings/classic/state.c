/* Classic: calls that set state. Most are a row here and a row in core/record/setting_tables.c. */
#include "classic/classic.h"

/// Chooses the stack that matrix calls act on.
/// @names glMatrixMode
/// @param mode integer GL_MODELVIEW, GL_PROJECTION or GL_TEXTURE.
/// @example glMatrixMode(GL_PROJECTION)

/// Sets the rectangle that the view fills, or the one that GL_SCISSOR_TEST keeps drawing inside.
/// @names glViewport glScissor
/// @param x integer Pixels from the left.
/// @param y integer Pixels from the bottom.
/// @param width integer
/// @param height integer
/// @example glViewport(0, 0, 150, 300)

/// Sets how thick lines are, or how large points are.
/// @names glLineWidth glPointSize
/// @param pixels number
/// @example glPointSize(5)

/// Sets what `glClear` fills a buffer with.
/// @names glClearColor glClearDepth glClearStencil
/// @param ... number Red, green, blue and alpha; or one value.
/// @example glClearColor(1, 1, 1, 0)

/// Chooses whether colours blend across a primitive.
/// @names glShadeModel
/// @param mode integer GL_SMOOTH or GL_FLAT.
/// @example glShadeModel(GL_FLAT)

/// Chooses which faces GL_CULL_FACE leaves out (GL_BACK, GL_FRONT), or which are the front (GL_CCW, GL_CW).
/// @names glCullFace glFrontFace
/// @param mode integer
/// @example glCullFace(GL_FRONT)

/// Chooses the part of the material that follows `glColor` while GL_COLOR_MATERIAL is on.
/// @names glColorMaterial
/// @param face integer
/// @param part integer Such as GL_AMBIENT_AND_DIFFUSE.
/// @example glColorMaterial(GL_FRONT, GL_DIFFUSE)

/// Sets what a new colour and the one already there are multiplied by while GL_BLEND is on.
/// @names glBlendFunc
/// @param source integer
/// @param destination integer
/// @example glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)

/// Set up the depth test: its comparison, whether it writes, the range of depths, and the offset of polygons.
/// @names glDepthFunc glDepthMask glDepthRange glPolygonOffset
/// @param ... number|boolean As in C.
/// @example glDepthFunc(GL_LEQUAL)

/// Set up the alpha and stencil tests, the channels that are written, and GL_COLOR_LOGIC_OP.
/// @names glAlphaFunc glStencilFunc glStencilOp glStencilMask glColorMask glLogicOp
/// @param ... number|boolean As in C.
/// @example glStencilFunc(GL_EQUAL, 1, 0xFF)

/// Accepted, with no effect: front and back are one buffer.
/// @names glDrawBuffer glReadBuffer
/// @param buffer integer
/// @example glReadBuffer(GL_BACK)

/// Sets what `glCallLists` adds to each name.
/// @names glListBase
/// @param base integer
/// @example glListBase(100)
static int l_set_variable(lua_State *L)
{
    Op op = {.kind = OP_SET, .family = SETTINGS_GENERAL, .name = (Enum)binding_variant(L)};
    const Setting *setting = setting_find(SETTINGS_GENERAL, op.name);
    int count = 0;
    for (const Setting *row = setting; row <= setting + setting->followers; row++) {
        for (int i = 0; i < setting_count(row); i++, count++)
            op.values[count] =
                row->type >= SETTING_FLOAT ? check_scalar(L, count + 1) : (double)check_int(L, count + 1);
    }
    return apply_op(L, &op);
}

/// Turns a feature on or off.
/// @names glEnable glDisable
/// @param feature integer Such as GL_DEPTH_TEST, GL_LIGHTING or GL_LIGHT0.
/// @example glEnable(GL_DEPTH_TEST)
static int l_switch(lua_State *L)
{
    return apply_op(
        L,
        &(Op){.kind = OP_SET, .family = SETTINGS_SWITCHES, .name = check_enum(L, 1), .values = {binding_variant(L)}});
}

/// Accepted, with no effect on the picture.
/// @names glHint
/// @param target integer
/// @param mode integer
/// @example glHint(GL_PERSPECTIVE_CORRECTION_HINT, GL_NICEST)

/// Sets how rows of pixels are laid out in an array. Each row starts at a multiple of 4 bytes, unless this changes it.
/// @names glPixelStore{i,f}
/// @param name integer
/// @param value number|boolean
/// @example glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
static int l_set_named(lua_State *L)
{
    Op op = {.family = (uint8_t)binding_variant(L), .name = check_enum(L, 1)};
    op.kind = op.family == SETTINGS_PIXEL_STORE ? OP_PIXEL_STORE : OP_SET;
    op.values[0] = check_int(L, 2);
    return apply_op(L, &op);
}

/// Sets a part of a light. A position or direction is placed by the modelview matrix as it is now.
/// @names glLight{f,i}{,v}
/// @param light integer GL_LIGHT0 to GL_LIGHT7.
/// @param name integer Such as GL_POSITION or GL_DIFFUSE.
/// @param value number|number[]
/// @example glLightfv(GL_LIGHT0, GL_POSITION, { 1, 2, 3, 0 })

/// Sets a part of the material.
/// @names glMaterial{f,i}{,v}
/// @param face integer GL_FRONT, GL_BACK or GL_FRONT_AND_BACK.
/// @param name integer Such as GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR or GL_SHININESS.
/// @param value number|number[]
/// @example glMaterialfv(GL_FRONT, GL_DIFFUSE, { 1, 0, 0, 1 })

/// Sets a part of the lighting as a whole, or of the fog.
/// @names glLightModel{f,i}{,v} glFog{f,i}{,v}
/// @param name integer Such as GL_LIGHT_MODEL_AMBIENT, or GL_FOG_MODE.
/// @param value number|boolean|number[]
/// @example glFogi(GL_FOG_MODE, GL_LINEAR)

/// Sets how the bound texture is sampled (target GL_TEXTURE_2D), or how it meets the colour (GL_TEXTURE_ENV).
/// @names glTexParameter{f,i}{,v} glTexEnv{f,i}{,v}
/// @param target integer
/// @param name integer
/// @param value number|number[]
/// @example glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
static int l_set_parameter(lua_State *L)
{
    Spelt spelling = spelt(L);
    int index = spelling.variant >= SETTINGS_TEXTURE_ENVIRONMENT ? 3 : 2;
    Op op = {.kind = spelling.variant == SETTINGS_MATERIAL ? OP_MATERIAL : OP_SET, .family = spelling.variant};
    op.target = index == 3 ? check_enum(L, 1) : 0;
    op.name = check_enum(L, index - 1);
    const Setting *setting = setting_find(op.family, op.name);
    int count = setting ? setting_count(setting) : 0;
    if (spelling.is_vector && !(count == 1 && lua_type(L, index) == LUA_TNUMBER))
        check_values(L, index, spelling.type, (size_t)count, op.values);
    else
        op.values[0] = as_type(check_scalar(L, index), spelling.type);
    if (!spelling.is_vector && count > 1)
        return REJECT(L, GL_INVALID_ENUM, "0x%04X has %d values; give them in a table to %sv", op.name, count,
                      binding_name(L));
    for (int i = 0; i < count && setting->type == SETTING_COLOR; i++)
        op.values[i] = normalized(op.values[i], spelling.type);
    return apply_op(L, &op);
}

/// Draws polygons filled, as their edges or as their corners.
/// @names glPolygonMode
/// @param face integer GL_FRONT, GL_BACK or GL_FRONT_AND_BACK.
/// @param mode integer GL_FILL, GL_LINE or GL_POINT.
/// @example glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)

/// Makes a texture the one that is drawn with and that texture calls change.
/// @names glBindTexture
/// @param target integer GL_TEXTURE_2D.
/// @param texture integer
/// @example glBindTexture(GL_TEXTURE_2D, glGenTextures(1))

/// Starts a display list, which keeps the calls up to `glEndList`.
/// @names glNewList
/// @param list integer
/// @param mode integer GL_COMPILE or GL_COMPILE_AND_EXECUTE.
/// @example glNewList(glGenLists(1), GL_COMPILE) glutSolidCube(1) glEndList()
static int l_target_and_name(lua_State *L)
{
    Enum target = check_enum(L, 1);
    return apply_op(L, &(Op){.kind = (uint8_t)binding_variant(L), .target = target, .name = check_enum(L, 2)});
}

/// Fills buffers with their clear values.
/// @names glClear
/// @param buffers integer Bits joined with |.
/// @example glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)

/// Saves groups of state, for `glPopAttrib` to bring back.
/// @names glPushAttrib
/// @param groups integer Bits joined with |, or GL_ALL_ATTRIB_BITS.
/// @example glPushAttrib(GL_ENABLE_BIT) glDisable(GL_LIGHTING) glPopAttrib()
static int l_mask(lua_State *L)
{
    return apply_op(L, &(Op){.kind = (uint8_t)binding_variant(L), .name = check_enum(L, 1)});
}

/// Ends what `glPushAttrib`, or `glNewList`, began.
/// @names glPopAttrib glEndList
/// @example glPushAttrib(GL_CURRENT_BIT) glPopAttrib()
static int l_end(lua_State *L)
{
    return apply_op(L, &(Op){.kind = (uint8_t)binding_variant(L)});
}

/// Sets a plane, placed by the modelview matrix as it is now. While it is on, only ax + by + cz + d >= 0 is drawn.
/// @names glClipPlane
/// @param plane integer GL_CLIP_PLANE0 to GL_CLIP_PLANE5.
/// @param equation number[] a, b, c and d.
/// @example glClipPlane(GL_CLIP_PLANE0, { 0, 1, 0, 0 })
static int l_clip_plane(lua_State *L)
{
    Enum plane = check_enum(L, 1);
    double e[4];
    check_values(L, 2, GL_DOUBLE, 4, e);
    return apply_op(
        L,
        &(Op){.kind = OP_CLIP_PLANE, .target = plane, .vector = {(float)e[0], (float)e[1], (float)e[2], (float)e[3]}});
}

const Family GL_PARAMETER_FAMILIES[] = {
    {"glLight", " ", "fi", l_set_parameter, SETTINGS_LIGHT},
    {"glMaterial", " ", "fi", l_set_parameter, SETTINGS_MATERIAL},
    {"glLightModel", " ", "fi", l_set_parameter, SETTINGS_LIGHT_MODEL},
    {"glFog", " ", "fi", l_set_parameter, SETTINGS_FOG},
    {"glTexParameter", " ", "fi", l_set_parameter, SETTINGS_SAMPLER},
    {"glTexEnv", " ", "fi", l_set_parameter, SETTINGS_TEXTURE_ENVIRONMENT},
    {0},
};

const Binding GL_STATE_CALLS[] = {
    {"glMatrixMode", l_set_variable, GL_MATRIX_MODE},
    {"glViewport", l_set_variable, GL_VIEWPORT},
    {"glScissor", l_set_variable, GL_SCISSOR_BOX},
    {"glLineWidth", l_set_variable, GL_LINE_WIDTH},
    {"glPointSize", l_set_variable, GL_POINT_SIZE},
    {"glClearColor", l_set_variable, GL_COLOR_CLEAR_VALUE},
    {"glClearDepth", l_set_variable, GL_DEPTH_CLEAR_VALUE},
    {"glClearStencil", l_set_variable, GL_STENCIL_CLEAR_VALUE},
    {"glShadeModel", l_set_variable, GL_SHADE_MODEL},
    {"glCullFace", l_set_variable, GL_CULL_FACE_MODE},
    {"glFrontFace", l_set_variable, GL_FRONT_FACE},
    {"glColorMaterial", l_set_variable, GL_COLOR_MATERIAL_FACE},
    {"glBlendFunc", l_set_variable, GL_BLEND_SRC},
    {"glDepthFunc", l_set_variable, GL_DEPTH_FUNC},
    {"glDepthMask", l_set_variable, GL_DEPTH_WRITEMASK},
    {"glDepthRange", l_set_variable, GL_DEPTH_RANGE},
    {"glPolygonOffset", l_set_variable, GL_POLYGON_OFFSET_FACTOR},
    {"glAlphaFunc", l_set_variable, GL_ALPHA_TEST_FUNC},
    {"glStencilFunc", l_set_variable, GL_STENCIL_FUNC},
    {"glStencilOp", l_set_variable, GL_STENCIL_FAIL},
    {"glStencilMask", l_set_variable, GL_STENCIL_WRITEMASK},
    {"glColorMask", l_set_variable, GL_COLOR_WRITEMASK},
    {"glLogicOp", l_set_variable, GL_LOGIC_OP_MODE},
    {"glDrawBuffer", l_set_variable, GL_DRAW_BUFFER},
    {"glReadBuffer", l_set_variable, GL_READ_BUFFER},
    {"glListBase", l_set_variable, GL_LIST_BASE},
    {"glEnable", l_switch, true},
    {"glDisable", l_switch, false},
    {"glHint", l_set_named, SETTINGS_HINTS},
    {"glPixelStorei", l_set_named, SETTINGS_PIXEL_STORE},
    {"glPixelStoref", l_set_named, SETTINGS_PIXEL_STORE},
    {"glPolygonMode", l_target_and_name, OP_POLYGON_MODE},
    {"glBindTexture", l_target_and_name, OP_BIND_TEXTURE},
    {"glNewList", l_target_and_name, OP_NEW_LIST},
    {"glClear", l_mask, OP_CLEAR},
    {"glPushAttrib", l_mask, OP_PUSH_ATTRIBUTES},
    {"glPopAttrib", l_end, OP_POP_ATTRIBUTES},
    {"glEndList", l_end, OP_END_LIST},
    {"glClipPlane", l_clip_plane, 0},
    {0},
};
