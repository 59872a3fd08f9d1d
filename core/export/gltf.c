/* The document's storage, and the GLB file that holds it: a header, a chunk of JSON and a binary chunk. */
#include "export/gltf.h"

#include "export/writers.h"

#include <stb_ds.h>
#include <stdarg.h>

void bytes_print(Bytes *bytes, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    array_reserve(bytes, bytes->count + length + 1);
    vsnprintf(bytes->items + bytes->count, length + 1, format, again);
    bytes->count += length;
    va_end(again);
    va_end(arguments);
}

int gltf_add(Gltf *gltf, GltfList list, Bytes *json)
{
    __typeof__(*gltf->lists) *items = &gltf->lists[list];
    if (!items->known)
        sh_new_arena(items->known);
    const GltfKnown *known = shgetp_null(items->known, json->items);
    int number = known ? known->value : items->count++;
    if (!known) {
        bytes_print(&items->json, "%s{%s}", number > 0 ? "," : "", json->items);
        if (list != LIST_NODES) /* a node has one parent, however alike two are */
            shput(items->known, json->items, number);
    }
    array_free(json);
    return number;
}

static void pad(Bytes *bytes, char filler)
{
    while (bytes->count % 4 != 0)
        array_push(bytes, filler);
}

int gltf_store(Gltf *gltf, const void *data, size_t size, unsigned target, size_t stride)
{
    __typeof__(*gltf->stored) place = {stbds_hash_bytes((void *)data, size, 0), gltf->binary.count, size};
    const __typeof__(place) *earlier = hmgetp_null(gltf->stored, place.key);
    if (earlier && earlier->size == size && memcmp(gltf->binary.items + earlier->offset, data, size) == 0) {
        place = *earlier;
    } else {
        hmputs(gltf->stored, place);
        memcpy(array_extend(&gltf->binary, size), data, size);
        pad(&gltf->binary, 0);
    }
    Bytes json = {0};
    bytes_print(&json, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", place.offset, size);
    if (target)
        bytes_print(&json, ",\"target\":%u", target);
    if (stride) /* needed once two attributes share a view, as a unit sphere's positions and normals do */
        bytes_print(&json, ",\"byteStride\":%zu", stride);
    return gltf_add(gltf, LIST_VIEWS, &json);
}

void gltf_free(Gltf *gltf)
{
    for (int list = 0; list < LIST_COUNT; list++) {
        array_free(&gltf->lists[list].json);
        shfree(gltf->lists[list].known);
    }
    array_free(&gltf->binary);
    hmfree(gltf->stored);
    hmfree(gltf->images);
    hmfree(gltf->shared_meshes);
    geometry_free(&gltf->geometry);
}

static void write_file(const Gltf *gltf, FILE *stream)
{
    static const char *const NAMES[LIST_COUNT] = {"nodes",  "meshes",    "materials",  "textures",
                                                  "images", "accessors", "bufferViews"};
    enum { MAGIC = 0x46546C67, VERSION = 2, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942, HEADERS_SIZE = 28 };
    Bytes json = {0};
    bytes_print(&json,
                "{\"asset\":{\"version\":\"2.0\",\"generator\":\"gimbal\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}]");
    for (int list = 0; list < LIST_COUNT; list++) {
        if (gltf->lists[list].count > 0)
            bytes_print(&json, ",\"%s\":[%s]", NAMES[list], gltf->lists[list].json.items);
    }
    bytes_print(&json, ",\"buffers\":[{\"byteLength\":%zu}]}", gltf->binary.count);
    pad(&json, ' ');
    uint32_t json_size = (uint32_t)json.count, binary_size = (uint32_t)gltf->binary.count;
    fwrite((uint32_t[]){MAGIC, VERSION, HEADERS_SIZE + json_size + binary_size, json_size, JSON_CHUNK}, 4, 5, stream);
    fwrite(json.items, 1, json_size, stream);
    fwrite((uint32_t[]){binary_size, BINARY_CHUNK}, 4, 2, stream);
    fwrite(gltf->binary.items, 1, binary_size, stream);
    array_free(&json);
}

bool glb_write(const Parts *parts, FileDraft *draft, Error *error)
{
    Gltf gltf = {0};
    gltf_add_nodes(&gltf, parts);
    bool written = false;
    if (gltf_is_too_large(&gltf)) {
        error_set(error, "cannot write '%s': it would be over the limit of %d MB", draft->path, GLTF_MOST_MEGABYTES);
    } else if (gltf.lists[LIST_MESHES].count == 0) {
        error_set(error, "cannot write '%s': nothing in the frame has a finite position", draft->path);
    } else {
        write_file(&gltf, draft->stream);
        written = true;
    }
    gltf_free(&gltf);
    return written;
}
