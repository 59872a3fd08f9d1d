// Looks up each texture and mixes it into the colour. For texture n, programs.c declares `image<n>` and makes
// TEXTURES[n] its lookup bits, colour combiner and alpha combiner. These are constants, so only their branches remain.

#if TEXTURE_COUNT
const int CLAMPS = 1, ALONG_S = 2, AT_SPRITE = 4, DEPTHS = 8;

vec4 coordinates(int n)
{
    return (TEXTURES[n].x & AT_SPRITE) != 0 ? vec4(gl_PointCoord, 0.0, 1.0) : texture_position[n];
}

vec3 projected(int n)
{
    vec3 at = coordinates(n).xyz / coordinates(n).w;
    return vec3(at.x, (TEXTURES[n].x & ALONG_S) != 0 ? 0.5 : at.y, at.z);
}

// This is half of GL_CLAMP. The other half is the border.
vec2 bounded(int n, vec2 at)
{
    return (TEXTURES[n].x & CLAMPS) != 0 ? clamp(at, texture_bounds[n].xy, texture_bounds[n].zw) : at;
}

vec4 look_up(sampler2D image, int n)
{
    vec2 at = projected(n).xy; // its changes choose the mipmap, even where it is clamped
    vec4 texel = (TEXTURES[n].x & CLAMPS) != 0 ? textureGrad(image, bounded(n, at), dFdx(at), dFdy(at)) : texture(image, at);
    return (TEXTURES[n].x & DEPTHS) != 0 ? texel.rrrr : texel;
}

vec4 look_up(sampler2DShadow image, int n)
{
    vec3 at = projected(n);
    return vec4(texture(image, vec3(bounded(n, at.xy), at.z)));
}

vec4 look_up(samplerCube image, int n)
{
    return texture(image, coordinates(n).xyz);
}

vec4 textured(vec4 color)
{
    vec4 sources[7] = vec4[](look_up(image0, 0), color, color, color, color, color, color);
#if TEXTURE_COUNT > 1
    sources[1] = look_up(image1, 1);
#endif
#if TEXTURE_COUNT > 2
    sources[2] = look_up(image2, 2);
#endif
#if TEXTURE_COUNT > 3
    sources[3] = look_up(image3, 3);
#endif
#if WRITES_DEPTH
    gl_FragDepth = sources[0].r;
#endif
    for (int n = 0; n < TEXTURE_COUNT; n++) {
        sources[4] = texture_color[n];
        sources[6] = mixed_in(TEXTURES[n].y, TEXTURES[n].z, sources);
    }
    return sources[6];
}
#endif
