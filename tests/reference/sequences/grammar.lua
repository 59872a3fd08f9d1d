-- What random sequences are made of. Each line of a rule is one choice, and runs on where the next is indented further.
-- `$name` stands for a rule, `<a|b>` for one of those, and `#a,b#` for a number between the two.
-- Some choices are ones that OpenGL rejects.

local grammar = {}

grammar.bad = "0x1234"
grammar.color = "#0,1#, #0,1#, #0,1#, <1|#0,1#>"
grammar.point = "#-1.2,1.2#, #-1.2,1.2#, #-1,1#"
grammar.normal = "#-1,1#, #-1,1#, #-1,1#"
grammar.plane = "{ #-1,1#, #-1,1#, #-1,1#, #-0.2,0.8# }"
grammar.face = "<GL_FRONT|GL_BACK|GL_FRONT_AND_BACK|GL_FRONT_AND_BACK>"
grammar.comparison = "<GL_NEVER|GL_LESS|GL_EQUAL|GL_LEQUAL|GL_GREATER|GL_NOTEQUAL|GL_GEQUAL|GL_ALWAYS|$bad>"
grammar.factor = "<GL_ZERO|GL_ONE|GL_SRC_ALPHA|GL_ONE_MINUS_SRC_ALPHA|GL_DST_COLOR|GL_SRC_COLOR|GL_DST_ALPHA|\z
  GL_CONSTANT_COLOR|GL_SRC_ALPHA_SATURATE|$bad>"
grammar.stencil_op = "<GL_KEEP|GL_ZERO|GL_REPLACE|GL_INCR|GL_DECR|GL_INVERT|GL_DECR_WRAP>"
grammar.light = "<GL_LIGHT0|GL_LIGHT0|GL_LIGHT1>"
grammar.unit = "<GL_TEXTURE0|GL_TEXTURE0|GL_TEXTURE1>"
grammar.coordinate = "<GL_S|GL_T|GL_R|GL_Q>"
grammar.internal = "<GL_RGB|GL_RGBA|GL_LUMINANCE|GL_ALPHA|GL_INTENSITY|GL_LUMINANCE_ALPHA|3|GL_RGBA8|$bad>"
grammar.side = "<1|2|4|4|8|5>"
grammar.mode = "<GL_POINTS|GL_LINES|GL_LINE_STRIP|GL_TRIANGLES|GL_TRIANGLE_STRIP|GL_TRIANGLE_FAN|GL_POLYGON>"
grammar.array = "<GL_COLOR_ARRAY|GL_NORMAL_ARRAY|GL_TEXTURE_COORD_ARRAY>"
grammar.bits = "<GL_ALL_ATTRIB_BITS|GL_ENABLE_BIT|GL_CURRENT_BIT|GL_LIGHTING_BIT|GL_TEXTURE_BIT|GL_POLYGON_BIT|\z
  GL_COLOR_BUFFER_BIT|GL_LINE_BIT|GL_POINT_BIT|GL_FOG_BIT|GL_TRANSFORM_BIT|GL_DEPTH_BUFFER_BIT|GL_VIEWPORT_BIT|\z
  GL_STENCIL_BUFFER_BIT|GL_SCISSOR_BIT|GL_PIXEL_MODE_BIT|GL_POLYGON_STIPPLE_BIT|GL_HINT_BIT|GL_LIST_BIT>"

grammar.switch = "<GL_LIGHTING|GL_LIGHT0|GL_LIGHT1|GL_DEPTH_TEST|GL_BLEND|GL_CULL_FACE|GL_COLOR_MATERIAL|GL_NORMALIZE|\z
  GL_RESCALE_NORMAL|GL_FOG|GL_TEXTURE_2D|GL_TEXTURE_1D|GL_CLIP_PLANE0|GL_SCISSOR_TEST|GL_STENCIL_TEST|GL_ALPHA_TEST|\z
  GL_COLOR_LOGIC_OP|GL_POLYGON_OFFSET_FILL|GL_LINE_STIPPLE|GL_POLYGON_STIPPLE|GL_TEXTURE_GEN_S|GL_TEXTURE_GEN_T|\z
  GL_DITHER|$bad>"

grammar.transform = [[
  glTranslatef(#-0.4,0.4#, #-0.4,0.4#, #-0.4,0.4#)
  glRotatef(#-180,180#, $point)
  glScalef(#0.5,1.4#, <#0.5,1.4#|-1>, #0.5,1.4#)
  glMatrixMode(<GL_MODELVIEW|GL_MODELVIEW|GL_PROJECTION|GL_TEXTURE|$bad>)
  <glPushMatrix|glPopMatrix|glLoadIdentity>()
  glMatrixMode(GL_PROJECTION) glFrustum(-0.5, 0.5, -0.5, 0.5, <1|1|0>, 9) glMatrixMode(GL_MODELVIEW) glTranslatef(0, 0,
    -2.6)
  glViewport(<0|5|-7>, <0|3>, <48|37|-1>, <48|41>)
  glDepthRange(#0,0.4#, #0.5,1.2#)
  glClipPlane(<GL_CLIP_PLANE0|GL_CLIP_PLANE0|$bad>, $plane)]]

grammar.lighting = [[
  glEnable(GL_LIGHTING) glEnable($light)
  glLightfv($light, <GL_AMBIENT|GL_DIFFUSE|GL_SPECULAR>, { $color })
  glLightfv($light, GL_POSITION, { $point, <0|1> })
  glLightfv($light, GL_SPOT_DIRECTION, { $point })
  glLightf($light, <GL_SPOT_CUTOFF|GL_SPOT_EXPONENT>, <#0,90#|2|-1|180>)
  glLightf($light, <GL_LINEAR_ATTENUATION|GL_QUADRATIC_ATTENUATION|$bad>, #-0.2,1#)
  glMaterialfv($face, <GL_AMBIENT|GL_DIFFUSE|GL_SPECULAR|GL_EMISSION|GL_AMBIENT_AND_DIFFUSE>, { $color })
  glMaterialf($face, GL_SHININESS, <#0,30#|200>)
  glLightModeli(<GL_LIGHT_MODEL_TWO_SIDE|GL_LIGHT_MODEL_LOCAL_VIEWER>, <0|1|1>)
  glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR)
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, { $color })
  glColorMaterial($face, <GL_AMBIENT|GL_DIFFUSE|GL_SPECULAR|GL_EMISSION|GL_AMBIENT_AND_DIFFUSE>)
  glShadeModel(<GL_FLAT|GL_FLAT|GL_SMOOTH|$bad>)
  glEnable(GL_FOG) glFogi(GL_FOG_MODE, <GL_LINEAR|GL_EXP|GL_EXP2|$bad>)
  glFogf(<GL_FOG_DENSITY|GL_FOG_START|GL_FOG_END>, #-0.3,2#)
  glFogfv(GL_FOG_COLOR, { $color })
  glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE)]]

grammar.rasterizing = [[
  glLineWidth(<0|1|2|3.4|6>)
  glPointSize(<0|1|2|3|5.6>)
  glEnable(GL_LINE_STIPPLE) glLineStipple(<0|1|2|3>, <0x0F0F|0xAAAA|0x1C47>)
  glEnable(GL_POLYGON_STIPPLE) glPolygonStipple(bytes(256, #0,1#))
  glPolygonMode($face, <GL_LINE|GL_POINT|GL_FILL|$bad>)
  <glCullFace($face)|glFrontFace(GL_CW)>
  glEnable(GL_SCISSOR_TEST) glScissor(<0|9|-4>, <0|11>, <30|21|-1>, 33)
  glEnable(GL_DEPTH_TEST) glDepthFunc($comparison)
  glDepthMask(<GL_TRUE|GL_FALSE>)
  glEnable(GL_BLEND) glBlendFunc($factor, $factor)
  <glBlendColor($color)|glBlendEquation(GL_FUNC_SUBTRACT)|glBlendEquation(GL_MIN)>
  glEnable(GL_ALPHA_TEST) glAlphaFunc($comparison, #-0.1,0.9#)
  glEnable(GL_STENCIL_TEST) glStencilFunc($comparison, <0|1|2>, <255|1>) glStencilOp($stencil_op, $stencil_op,
    $stencil_op)
  glStencilMask(<0|1|255>)
  glColorMask(<0|1>, <0|1>, 1, 1)
  glLogicOp(<GL_XOR|GL_INVERT|GL_OR|GL_COPY_INVERTED|$bad>)
  glPolygonOffset(#-2,2#, #-2,2#)
  <glClearColor($color)|glClearDepth(#0,1#)|glClearStencil(1)>
  glDrawBuffer(<GL_NONE|GL_BACK|GL_BACK|$bad>)
  glHint(<GL_FOG_HINT|GL_LINE_SMOOTH_HINT|$bad>, GL_NICEST)]]

grammar.image = "$side, $side, <0|0|0|0|2>, GL_RGBA, GL_UNSIGNED_BYTE, bytes(300, #0,1#)"
grammar.texturing = [[
  glEnable(GL_TEXTURE_2D) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR) glTexImage2D(GL_TEXTURE_2D,
    0, $internal, $image)
  glEnable(GL_TEXTURE_2D) glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1)
    glTexImage2D(GL_TEXTURE_2D, <0|0|0|1|-1>, $internal, $image)
  glEnable(GL_TEXTURE_1D) glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR) glTexImage1D(GL_TEXTURE_1D,
    0, $internal, $side, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes(300, #0,1#))
  glTexSubImage2D(GL_TEXTURE_2D, 0, <0|1|-1>, <0|2>, <1|2>, <1|3>, <GL_RGB|GL_LUMINANCE|GL_BGRA>,
    GL_UNSIGNED_BYTE, bytes(300, #0,1#))
  glCopyTexImage2D(GL_TEXTURE_2D, 0, <GL_RGB|GL_LUMINANCE>, 16, 16, 8, 8, 0)
  glBindTexture(<GL_TEXTURE_2D|GL_TEXTURE_2D|GL_TEXTURE_1D|$bad>, <0|1|2>)
  glActiveTexture(<$unit|$bad>)
  glTexParameteri(GL_TEXTURE_2D, <GL_TEXTURE_WRAP_S|GL_TEXTURE_WRAP_T>,
    <GL_CLAMP|GL_CLAMP_TO_EDGE|GL_MIRRORED_REPEAT|$bad>)
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, <GL_NEAREST|GL_LINEAR_MIPMAP_LINEAR>)
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, { $color })
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, <GL_REPLACE|GL_DECAL|GL_BLEND|GL_ADD|GL_COMBINE|GL_COMBINE|$bad>)
  glTexEnvi(GL_TEXTURE_ENV, <GL_COMBINE_RGB|GL_COMBINE_ALPHA>, <GL_ADD_SIGNED|GL_INTERPOLATE|GL_SUBTRACT|GL_DOT3_RGB>)
  glTexEnvi(GL_TEXTURE_ENV, <GL_SOURCE0_RGB|GL_SOURCE1_RGB|GL_SOURCE1_ALPHA>, <GL_CONSTANT|GL_PRIMARY_COLOR|GL_TEXTURE>)
  glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, <2|3>)
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, { $color })
  glEnable(<GL_TEXTURE_GEN_S|GL_TEXTURE_GEN_T>) glTexGeni($coordinate, GL_TEXTURE_GEN_MODE,
    <GL_OBJECT_LINEAR|GL_SPHERE_MAP|GL_NORMAL_MAP>)
  glTexGenfv($coordinate, <GL_OBJECT_PLANE|GL_EYE_PLANE>, $plane)]]

grammar.attribute = [[
  glColor4f($color)
  glColor3ub(<0|90|255>, <40|200>, <10|255>)
  glNormal3f($normal)
  glTexCoord2f(#-0.5,1.5#, #-0.5,1.5#)
  <glMultiTexCoord2f($unit, #0,1#, #0,1#)|glFogCoordf(#0,2#)|glSecondaryColor3f(#0,1#, 0,
    #0,1#)>]]

grammar.vertex = "<$attribute|$attribute $attribute|glMaterialfv(GL_FRONT, GL_DIFFUSE, { $color })|> glVertex3f($point)"
grammar.vertices = "$vertex $vertex $vertex <|$vertex|$vertex|$vertex $vertex $vertex>"

grammar.drawing = [[
  glBegin($mode) $vertices glEnd()
  <$listable|$listable|glBegin(GL_TRIANGLES) $vertex glEdgeFlag(0) $vertex glEdgeFlag(1) $vertices glEnd()>
  $listable]]

-- In a list, Mesa gives a colour that comes late to the vertices before it too.
grammar.parts = "glColor4f($color) glNormal3f($normal) glTexCoord2f(#0,2#, #0,2#)"
grammar.whole_vertex = "$parts glVertex3f($point)"

-- Quads must be convex, as OpenGL may cut them along either diagonal.
grammar.far = "#0.6,1.1#"
grammar.left_corners = "$parts glVertex3f(-$far, $far, #-1,1#) $parts glVertex3f(-$far, -$far, #-1,1#)"
grammar.low_corner = "$parts glVertex3f($far, -$far, #-1,1#)"
grammar.high_corner = "$parts glVertex3f($far, $far, #-1,1#)"

-- Mesa gives pixels no fog and the wrong texture coordinates, and copies ignore the masks unless they are zoomed.
grammar.plain = "glDisable(GL_FOG) glActiveTexture(GL_TEXTURE1) glDisable(GL_TEXTURE_1D) glDisable(GL_TEXTURE_2D) \z
  glActiveTexture(GL_TEXTURE0) glDisable(GL_TEXTURE_1D) glDisable(GL_TEXTURE_2D)"
grammar.listable = [[
  glBegin(<$mode|$mode|GL_LINE_LOOP>) $whole_vertex $whole_vertex $whole_vertex <|$whole_vertex $whole_vertex> glEnd()
  glBegin(GL_QUADS) $left_corners $low_corner $high_corner glEnd()
  glBegin(GL_QUAD_STRIP) $left_corners $high_corner $low_corner glEnd()
  glRectf(#-1,0#, #-1,0#, #0,1#, #0,1#)
  <glutSolidCube(0.9)|glutWireCube(0.9)|glutSolidSphere(0.7, 7, 5)|glutSolidTorus(0.2, 0.6, 5, 7)|glutWireCone(0.6,
    0.8, 5, 2)>
  glInterleavedArrays(<GL_V3F|GL_C3F_V3F|GL_T2F_N3F_V3F|GL_T2F_C4F_N3F_V3F>, 0, numbers(120, #0,1#)) $array_draw
    $tidying
  $plain glRasterPos3f($point) glBitmap(<9|16|0|-1>, 7, #-2,2#, 1, #0,9#, 2, bytes(99, #0,1#))
  $plain glRasterPos2f(#-1,0.5#, #-1,0.5#) glDrawPixels(<12|7|-1>, 11, <GL_RGB|GL_RGBA|GL_LUMINANCE>, GL_UNSIGNED_BYTE,
    bytes(900, #0,1#))
  $plain glWindowPos2i(<2|25>, 25) glPixelZoom(2, 1) glCopyPixels(10, 3, 15, 15, <GL_COLOR|GL_COLOR|$bad>)
  glClear(<GL_COLOR_BUFFER_BIT|GL_DEPTH_BUFFER_BIT|GL_STENCIL_BUFFER_BIT|$bad>)]]

-- Arrays leave the current values undefined, and freeglut draws its shapes with those that are on.
grammar.tidying = "$parts glInterleavedArrays(GL_V3F, 0, {}) glDisableClientState(GL_VERTEX_ARRAY)"
grammar.array_draw = [[
  glDrawArrays(<$mode, 1, <4|7|7|-1>|$mode, 0, 6|$bad, 0, 4>)
  glDisableClientState($array) glDrawArrays($mode, 0, 6)
  glDrawElements($mode, <4|6>, <GL_UNSIGNED_BYTE|GL_UNSIGNED_INT>, { 3, 0, 5, 1, 2, 3 })]]

grammar.state = [[
  <glEnable|glEnable|glDisable>($switch)
  $transform
  $lighting
  $rasterizing
  $texturing
  $attribute
  <glPixelZoom(<2|1.5|-1>, <1|2>)|glPixelTransferf(<GL_RED_SCALE|GL_BLUE_BIAS|$bad>,
    #0,1#)|glPixelStorei(GL_UNPACK_ALIGNMENT, <1|8|3>)>]]

grammar.variable = "<GL_CURRENT_COLOR|GL_CURRENT_NORMAL|GL_CURRENT_TEXTURE_COORDS|GL_CURRENT_RASTER_POSITION|\z
  GL_CURRENT_RASTER_POSITION_VALID|GL_MATRIX_MODE|\z
  GL_MODELVIEW_STACK_DEPTH|GL_TEXTURE_STACK_DEPTH|GL_ATTRIB_STACK_DEPTH|GL_VIEWPORT|GL_DEPTH_RANGE|GL_SCISSOR_BOX|\z
  GL_LINE_WIDTH|GL_POINT_SIZE|GL_LINE_STIPPLE_PATTERN|GL_LINE_STIPPLE_REPEAT|GL_POLYGON_MODE|GL_SHADE_MODEL|\z
  GL_BLEND_SRC|GL_BLEND_DST|GL_BLEND_COLOR|GL_BLEND_EQUATION|GL_ALPHA_TEST_REF|GL_STENCIL_FUNC|GL_STENCIL_REF|\z
  GL_STENCIL_FAIL|GL_COLOR_WRITEMASK|GL_COLOR_CLEAR_VALUE|GL_DEPTH_CLEAR_VALUE|GL_DEPTH_FUNC|GL_FOG_COLOR|GL_FOG_END|\z
  GL_FOG_HINT|GL_LIGHT_MODEL_AMBIENT|GL_COLOR_MATERIAL_PARAMETER|GL_TEXTURE_BINDING_2D|GL_TEXTURE_BINDING_1D|\z
  GL_ACTIVE_TEXTURE|GL_LIST_INDEX|GL_LIST_MODE|GL_ZOOM_X|GL_RED_SCALE|GL_UNPACK_ALIGNMENT|GL_EDGE_FLAG|\z
  GL_COLOR_ARRAY_SIZE|GL_COLOR_ARRAY_STRIDE|GL_NAME_STACK_DEPTH|GL_RENDER_MODE|GL_DRAW_BUFFER|$switch|$array>"

grammar.query = [[
  note(glGetFloatv(<GL_MODELVIEW_MATRIX|GL_PROJECTION_MATRIX|GL_TEXTURE_MATRIX>))
  note(glGetFloatv($variable))
  note(glGetFloatv($variable))
  note(glGetIntegerv($variable))
  note(glIsEnabled(<$switch|$array>))
  note(glGetLightfv($light, <GL_POSITION|GL_SPOT_DIRECTION|GL_DIFFUSE|GL_SPOT_CUTOFF|$bad>))
  note(glGetMaterialfv(<GL_FRONT|GL_BACK>, <GL_AMBIENT|GL_DIFFUSE|GL_EMISSION|GL_SPECULAR|GL_SHININESS>))
  note(glGetTexParameteriv(GL_TEXTURE_2D, <GL_TEXTURE_MIN_FILTER|GL_TEXTURE_WRAP_S|GL_TEXTURE_MAG_FILTER>))
  note(glGetTexEnvfv(GL_TEXTURE_ENV, <GL_TEXTURE_ENV_MODE|GL_TEXTURE_ENV_COLOR|GL_COMBINE_RGB|GL_RGB_SCALE>))
  note(glGetTexGenfv($coordinate, <GL_EYE_PLANE|GL_OBJECT_PLANE|GL_TEXTURE_GEN_MODE>))
  note(glGetTexLevelParameteriv(GL_TEXTURE_2D, <0|1>, <GL_TEXTURE_WIDTH|GL_TEXTURE_INTERNAL_FORMAT>))
  note(<glGetClipPlane(GL_CLIP_PLANE0)|glIsList(1)|glIsTexture(2)>)]]

grammar.name = "<glLoadName(<1|2>)|glPushName(3)|glPushName(4)|glPopName()|glInitNames()>"

grammar.intruder = "<$state|$state|$query|glBegin(GL_LINES)|glRectf(0, 0, 1, 1)>"

-- A semicolon separates steps.
grammar.setting = [[
  $state
  $state
  $state
  $state; $state; $query
  <push_attributes($bits); $state; $state; $state; pop_attributes()|pop_attributes()>
  glNewList(<1|2|1|2|0>, GL_COMPILE) $state $listable $state $parts glEndList(); $state; glCallList(<1|2>)
  glNewList(<1|2>, GL_COMPILE_AND_EXECUTE) $state $listable $parts glEndList(); <$query|glCallList(1)>
  <glEnd()|glEndList()|glEnable(GL_COLOR_SUM)|glBegin($mode) $vertices $intruder glEnd()>]]

grammar.scene = [[
  $setting; $setting; $setting; $drawing
  $setting; $setting; $setting; $setting; $drawing; $drawing
  $setting; $setting; $setting; $setting; $setting; $drawing
  $setting; <$drawing|$drawing|start_selecting(<64|64|5>); $name; $drawing; $name; $name; $drawing; note_hits()>]]

grammar.sequence = "$scene; $scene; $query; $query; $query; $query"

return grammar
