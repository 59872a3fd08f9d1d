/* A part's vertices, material and texture in glTF. */
#include "export/gltf.h"
#include "image/png.h"
#include "image/srgb.h"

#include <GL/gl.h>
#include <stb_ds.h>

static int add_texture(Gltf *gltf, const Texturing *texturing)
{
    const Texture *texture = texturing->texture;
    if (hmgeti(gltf->images, texture) < 0) {
        char *png = NULL;
        size_t size = 0;
        FILE *stream = open_memstream(&png, &size);
        png_write(&texture->levels[texturing->sampler.base_level], stream);
        fclose(stream);
        Bytes image = {0};
        bytes_print(&image, "\"mimeType\":\"image/png\",\"bufferView\":%d", gltf_store(gltf, png, size, 0, 0));
        free(png);
        int number = gltf_add(gltf, LIST_IMAGES, &image);
        hmput(gltf->images, texture, number);
    }
    Bytes json = {0};
    bytes_print(&json, "\"source\":%d", hmget(gltf->images, texture));
    return gltf_add(gltf, LIST_TEXTURES, &json);
}

static void print_linear(Bytes *json, const char *name, const float color[3])
{
    bytes_print(json, "\"%s\":", name);
    for (int channel = 0; channel < 3; channel++)
        bytes_print(json, "%c%.6g", channel ? ',' : '[', srgb_to_linear(fminf(fmaxf(color[channel], 0), 1)));
}

/* The roughness whose highlight is about as wide as this exponent's. */
static float roughness_of(const Surface *surface)
{
    bool shines = surface->specular[0] + surface->specular[1] + surface->specular[2] > 0;
    return shines ? powf(2 / (fmaxf(surface->shininess, 0) + 2), 0.25F) : 1;
}

static int add_material(Gltf *gltf, const Part *part, Float4 color)
{
    const DrawState *state = part->draw->state;
    const Surface *surface = &state->materials->sides[SIDE_FRONT];
    Bytes json = {0};
    bytes_print(&json, "\"doubleSided\":true,\"pbrMetallicRoughness\":{");
    print_linear(&json, "baseColorFactor", (const float *)&color);
    bytes_print(&json, ",%.6g],\"metallicFactor\":0,\"roughnessFactor\":%.6g", color[3], roughness_of(surface));
    if (state->texturing)
        bytes_print(&json, ",\"baseColorTexture\":{\"index\":%d}", add_texture(gltf, state->texturing));
    bytes_print(&json, "},");
    print_linear(&json, "emissiveFactor", geometry_is_lit(part) ? surface->emission : (vec4){0});
    bool blends = part->draw->flags & DRAW_TRANSLUCENT || state->pipeline->blend;
    bytes_print(&json, "],\"alphaMode\":\"%s\"", blends ? "BLEND" : "OPAQUE");
    return gltf_add(gltf, LIST_MATERIALS, &json);
}

static void print_extreme(Bytes *json, const Geometry *geometry, const char *name, float (*choose)(float, float))
{
    bytes_print(json, ",\"%s\":", name);
    for (int axis = 0; axis < 3; axis++) {
        float extreme = geometry->vertices.items->position[axis];
        array_each (vertex, &geometry->vertices)
            extreme = choose(extreme, vertex->position[axis]);
        bytes_print(json, "%c%.9g", axis ? ',' : '[', extreme);
    }
    bytes_print(json, "]");
}

/* The accessor for `width` floats at `offset` in each vertex. */
static int add_attribute(Gltf *gltf, size_t offset, size_t width)
{
    const Geometry *geometry = &gltf->geometry;
    size_t count = geometry->vertices.count, size = width * sizeof(float);
    char *values = memory_zeroed(count, size);
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * size, (const char *)&geometry->vertices.items[i] + offset, size);
    Bytes json = {0};
    bytes_print(&json, "\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"VEC%zu\"",
                gltf_store(gltf, values, count * size, GL_ARRAY_BUFFER, size), GL_FLOAT, count, width);
    free(values);
    if (offset == offsetof(PlainVertex, position)) {
        print_extreme(&json, geometry, "min", fminf);
        print_extreme(&json, geometry, "max", fmaxf);
    }
    return gltf_add(gltf, LIST_ACCESSORS, &json);
}

static int add_indices(Gltf *gltf)
{
    size_t count = gltf->geometry.indices.count;
    int view = gltf_store(gltf, gltf->geometry.indices.items, count * sizeof(uint32_t), GL_ELEMENT_ARRAY_BUFFER, 0);
    Bytes json = {0};
    bytes_print(&json, "\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"", view,
                GL_UNSIGNED_INT, count);
    return gltf_add(gltf, LIST_ACCESSORS, &json);
}

static int add_vertex_colors(Gltf *gltf)
{
    array_each (vertex, &gltf->geometry.vertices) {
        for (int channel = 0; channel < 3; channel++)
            vertex->color[channel] = srgb_to_linear(vertex->color[channel]);
    }
    return add_attribute(gltf, offsetof(PlainVertex, color), 4);
}

static int add_geometry(Gltf *gltf, const Part *part, bool is_baked)
{
    static const int MODES[] = {
        [PRIMITIVE_POINTS] = GL_POINTS, [PRIMITIVE_LINES] = GL_LINES, [PRIMITIVE_TRIANGLES] = GL_TRIANGLES};
    Geometry *geometry = &gltf->geometry;
    geometry_make(geometry, part, is_baked ? part->matrix : MATRIX_IDENTITY);
    if (geometry->indices.count == 0)
        return -1;
    Float4 color = geometry->is_one_color ? geometry_color(part, part->mesh->vertices) : (Float4){1, 1, 1, 1};
    Bytes json = {0};
    bytes_print(&json, "\"primitives\":[{\"mode\":%d,\"material\":%d,\"indices\":%d", MODES[part->mesh->primitive],
                add_material(gltf, part, color), add_indices(gltf));
    bytes_print(&json, ",\"attributes\":{\"POSITION\":%d", add_attribute(gltf, offsetof(PlainVertex, position), 3));
    if (geometry->has_normals)
        bytes_print(&json, ",\"NORMAL\":%d", add_attribute(gltf, offsetof(PlainVertex, normal), 3));
    if (part->draw->state->texturing)
        bytes_print(&json, ",\"TEXCOORD_0\":%d", add_attribute(gltf, offsetof(PlainVertex, uv), 2));
    if (!geometry->is_one_color)
        bytes_print(&json, ",\"COLOR_0\":%d", add_vertex_colors(gltf));
    bytes_print(&json, "}}]");
    return gltf_add(gltf, LIST_MESHES, &json);
}

int gltf_add_mesh(Gltf *gltf, const Part *part, bool is_baked)
{
    /* Equal meshes are shared in any case. This saves working through a plain shape's vertices to find that out. */
    if (is_baked || part->mesh->attributes & MESH_COLORS || part->draw->state->texturing || !geometry_is_lit(part))
        return add_geometry(gltf, part, is_baked);
    struct GltfMeshKey key = {part->mesh, add_material(gltf, part, geometry_color(part, part->mesh->vertices))};
    if (hmgeti(gltf->shared_meshes, key) < 0) {
        int number = add_geometry(gltf, part, false);
        hmput(gltf->shared_meshes, key, number);
    }
    return hmget(gltf->shared_meshes, key);
}
