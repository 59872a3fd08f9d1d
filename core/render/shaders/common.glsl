// What both stages share: the uniforms, the values passed between them, and the lighting equation.
// programs.c puts the #defines that specialise them in front. Everything is in eye space.

uniform vec4 scene_ambient;
uniform vec4 light_ambient[8], light_diffuse[8], light_specular[8];
uniform vec4 light_position[8];    // for a distant light, the unit vector towards it
uniform vec4 light_spot[8];        // the unit direction, then the cosine of the cutoff
uniform vec4 light_attenuation[8]; // constant, linear and quadratic, then the spot exponent
uniform vec4 material[8];          // front, then back: ambient, diffuse, emission, specular with the shininess
uniform vec4 clip_plane[6];
uniform vec4 fog_color;
uniform vec4 fog_range; // end, 1 / (end - start), density
uniform vec4 texture_color[4];
uniform vec4 texture_bounds[4]; // least and greatest coordinates, for GL_CLAMP
uniform vec4 stipple[16];       // 32 rows, each as two numbers of 16 bits
uniform vec4 point_sizing[2];   // constant, linear and quadratic attenuation; then the least and greatest size
uniform vec4 limits;            // the alpha reference, the point size, and the two depths of depth shading

#define PER_VERTEX 0
#define PER_PIXEL 1
#define FACETED 2
#define BY_DEPTH 3
#define BY_NORMAL 4
#define LIT_PER_VERTEX (LIT && SHADING == PER_VERTEX)
#define LIT_PER_PIXEL (LIT && SHADING != PER_VERTEX)

#if FLAT_COLORS
#define COLOR_VARYING flat VARYING
#else
#define COLOR_VARYING VARYING
#endif

COLOR_VARYING vec4 front_color;
#if LIT_PER_VERTEX && SEPARATE_SPECULAR
COLOR_VARYING vec3 front_highlight;
#endif
#if LIT_PER_VERTEX && TWO_SIDED
COLOR_VARYING vec4 back_color;
#if SEPARATE_SPECULAR
COLOR_VARYING vec3 back_highlight;
#endif
#endif
#if LIT_PER_PIXEL
VARYING vec3 eye_position, eye_normal;
#if MATERIAL_VARIES
flat VARYING mat4 pixel_material;
#endif
#endif
#if COLOR_SUM
COLOR_VARYING vec3 secondary_color;
#endif
#if TEXTURE_COUNT
VARYING vec4 texture_position[TEXTURE_COUNT];
#endif
#if FOG_MODE
VARYING float fog_distance;
#endif

mat4 uniform_material(int side)
{
    return mat4(material[4 * side], material[4 * side + 1], material[4 * side + 2], material[4 * side + 3]);
}

// Bit n of `tracked` gives the material's part n over to the colour.
mat4 track_color(mat4 surface, vec4 color, int tracked)
{
    if ((tracked & 1) != 0)
        surface[0] = color;
    if ((tracked & 2) != 0)
        surface[1] = color;
    if ((tracked & 4) != 0)
        surface[2] = color;
    if ((tracked & 8) != 0)
        surface[3].rgb = color.rgb;
    return surface;
}

// A power in which 0 to the 0 is 1, as OpenGL's lighting defines it.
float power(float base, float exponent)
{
    return pow(max(base, 1e-30), exponent);
}

// How much of light n arrives, and the unit vector towards it.
float light_arriving(int n, vec3 position, out vec3 towards)
{
    towards = light_position[n].xyz;
    if ((NEAR_LIGHTS >> n & 1) == 0 && (SPOT_LIGHTS >> n & 1) == 0)
        return 1.0;
    float strength = 1.0;
    if ((NEAR_LIGHTS >> n & 1) != 0) {
        float away = distance(towards, position);
        towards = (towards - position) / away;
        strength /= dot(light_attenuation[n].xyz, vec3(1.0, away, away * away));
    }
    if ((SPOT_LIGHTS >> n & 1) != 0) {
        float along = dot(-towards, light_spot[n].xyz);
        float edge = SHADING == PER_VERTEX ? step(light_spot[n].w, along)
                                           : clamp((along - light_spot[n].w) * 12.0 / (1.0 - light_spot[n].w), 0.0, 1.0);
        strength *= edge * power(along, light_attenuation[n].w);
    }
    return strength;
}

// OpenGL's lighting equation. With SEPARATE_SPECULAR the highlight is kept out of the result, to go over the texture.
vec4 shade(mat4 surface, vec3 position, vec3 normal, out vec3 highlight)
{
    vec3 to_viewer = LOCAL_VIEWER != 0 ? -normalize(position) : vec3(0.0, 0.0, 1.0);
    vec3 ambient = scene_ambient.rgb, diffuse = vec3(0.0), specular = vec3(0.0);
    for (int n = 0; n < LIGHT_COUNT; n++) {
        vec3 towards;
        float strength = light_arriving(n, position, towards), facing = dot(normal, towards);
        ambient += strength * light_ambient[n].rgb;
#if SHADOW_LIGHTS
        strength *= unshadowed(n, position, normal);
#endif
        diffuse += strength * max(facing, 0.0) * light_diffuse[n].rgb;
        if ((SHINY_LIGHTS >> n & 1) != 0) {
            float glint = power(dot(normal, normalize(towards + to_viewer)), surface[3].w);
            specular += (facing > 0.0 ? strength * glint : 0.0) * light_specular[n].rgb;
        }
    }
    vec3 color = surface[2].rgb + ambient * surface[0].rgb + diffuse * surface[1].rgb;
    highlight = clamp(specular * surface[3].rgb, 0.0, 1.0);
    return clamp(vec4(SEPARATE_SPECULAR != 0 ? color : color + highlight, surface[1].a), 0.0, 1.0);
}
