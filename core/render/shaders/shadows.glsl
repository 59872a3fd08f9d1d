// How much of a light gets past the things that cast shadows.

#if SHADOW_LIGHTS
uniform sampler2DArrayShadow shadow_maps;
uniform vec4 shadow_matrix[32]; // from eye space to a light's clip space; for a cube of maps, to the lamp's own space
uniform vec4 shadow_detail[8];  // its first layer; a texel's width at w = 1; for a cube, clip z = [2] * w + [3]

// Picks the face that a point lies behind, and gives its clip position there.
vec4 on_cube(vec3 at, vec4 detail, inout float layer)
{
    vec3 size = abs(at);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    at = axis == 0.0 ? at : axis == 1.0 ? at.yzx : at.zxy;
    layer += 2.0 * axis + (at.x < 0.0 ? 1.0 : 0.0);
    return vec4(vec2(-sign(at.x) * at.y, at.z) / 1.02, detail.z * abs(at.x) + detail.w, abs(at.x));
}

float unshadowed(int n, vec3 position, vec3 normal)
{
    if ((SHADOW_LIGHTS >> n & 1) == 0)
        return 1.0;
    bool is_cube = (CUBE_SHADOWS >> n & 1) != 0;
    mat4 to_light = mat4(shadow_matrix[4 * n], shadow_matrix[4 * n + 1], shadow_matrix[4 * n + 2], shadow_matrix[4 * n + 3]);
    vec4 at = to_light * vec4(position, 1.0), detail = shadow_detail[n];
    // Stepping off the surface by a few texels keeps it from shading itself.
    at += to_light * vec4(normal, 0.0) * (2.5 * detail.y * (is_cube ? length(at.xyz) : at.w));
    float layer = detail.x;
    at = is_cube ? on_cube(at.xyz, detail, layer) : at;
    vec3 place = at.xyz / at.w;
    vec4 middle = vec4(0.5 + 0.5 * place.xy, layer, 0.5 + 0.5 * place.z);
    vec4 across = vec4(1.5, 0.6, 0.0, 0.0) / float(textureSize(shadow_maps, 0).x), along = vec4(-across.y, across.x, 0.0, 0.0);
    float lit = texture(shadow_maps, middle + across) + texture(shadow_maps, middle - across) +
                texture(shadow_maps, middle + along) + texture(shadow_maps, middle - along);
    return max(abs(place.x), abs(place.y)) < 1.0 ? lit / 4.0 : 1.0;
}
#endif
