// OpenGL's fixed steps for a fragment, in their order: lighting, texture, highlight, fog, coverage, alpha test.

out vec4 result;

#if LIT_PER_PIXEL
vec4 lit_color(out vec3 highlight)
{
    highlight = vec3(0.0);
#if SHADING == BY_DEPTH
    float depth = clamp((-eye_position.z - limits.z) / (limits.w - limits.z), 0.0, 1.0);
    return vec4(front_color.rgb * (1.0 - 0.9 * depth), front_color.a);
#else
    // The face's own normal always points at the viewer, so it tells which side is seen whatever the winding.
    vec3 face = cross(dFdx(eye_position), dFdy(eye_position));
    vec3 normal = SHADING == FACETED ? face : eye_normal;
    normal = normalize(TWO_SIDED != 0 && dot(normal, face) < 0.0 ? -normal : normal);
#if SHADING == BY_NORMAL
    return vec4(0.5 + 0.5 * normal, front_color.a);
#elif MATERIAL_VARIES
    return shade(track_color(pixel_material, front_color, FRONT_TRACKED), eye_position, normal, highlight);
#else
    return shade(track_color(uniform_material(0), front_color, FRONT_TRACKED), eye_position, normal, highlight);
#endif
#endif
}
#else
vec4 lit_color(out vec3 highlight)
{
    highlight = vec3(0.0);
#if LIT && TWO_SIDED
#if SEPARATE_SPECULAR
    highlight = gl_FrontFacing ? front_highlight : back_highlight;
#endif
    return gl_FrontFacing ? front_color : back_color;
#else
#if LIT && SEPARATE_SPECULAR
    highlight = front_highlight;
#endif
    return front_color;
#endif
}
#endif

#if FOG_MODE
float clearness()
{
    float away = abs(fog_distance), thickness = fog_range.z * away;
    if (FOG_MODE == LINEAR)
        return (fog_range.x - away) * fog_range.y;
    return exp(FOG_MODE == EXP ? -thickness : -thickness * thickness);
}
#endif

// The three low bits of a comparison say whether less, equal and greater pass. Alphas compare as 8-bit levels.
bool passes_alpha_test(float alpha)
{
    float above = round(255.0 * alpha) - round(255.0 * limits.x);
    return (ALPHA_FUNCTION & (above < 0.0 ? 1 : above == 0.0 ? 2 : 4)) != 0;
}

void main()
{
#if STIPPLED
    ivec2 cell = ivec2(gl_FragCoord.xy) & 31;
    if ((int(stipple[cell.y / 2][cell.y % 2 * 2 + cell.x / 16]) >> cell.x % 16 & 1) == 0)
        discard;
#endif
    vec3 highlight;
    result = lit_color(highlight);
#if TEXTURE_COUNT
    result = textured(result);
#endif
#if COLOR_SUM
    highlight = secondary_color;
#endif
#if (LIT && SEPARATE_SPECULAR) || COLOR_SUM
    // Mesa lets a sum over 1 shine through the fog.
    result.rgb = FOG_MODE != 0 && FOG_EXACT == 0 ? result.rgb + highlight : min(result.rgb + highlight, 1.0);
#endif
#if FOG_MODE
    result.rgb = mix(fog_color.rgb, result.rgb, clamp(clearness(), 0.0, 1.0));
#endif
#if ALPHA_FUNCTION
    if (!passes_alpha_test(result.a))
        discard;
#endif
#if ROUND_POINTS
    // Mesa's smooth points are hard discs. The toolkit's fade over their last pixel.
    float inside = (1.0 - length(2.0 * gl_PointCoord - 1.0)) * limits.y / 2.0;
    if (inside < 0.0)
        discard;
    result.a *= ROUND_POINTS == 2 ? min(inside, 1.0) : 1.0;
#endif
}
