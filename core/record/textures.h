/* Inside the recorder: OpenGL's texture objects. */
#pragma once

#include "record/classic.h"

typedef struct {
    TextureParameters parameters;
    Texture *faces[CUBE_FACES]; /* only a cube map has more than the first */
    uint16_t internal_formats[CUBE_FACES][TEXTURE_MAX_LEVELS];
    Enum target; /* 0 until it is first bound */
} TextureObject;

typedef struct {
    struct {
        uint64_t key; /* a name; above those are the default textures and the proxies */
        TextureObject value;
    } * by_name;
    uint32_t next_name;
} Textures;

/* A pointer to an object lasts until another is asked for. */
int textures_lookup(Enum target); /* the Lookup of a target that textures are bound to, or -1 */
TextureObject *textures_bound(Recorder *recorder, int unit, Lookup lookup);
TextureObject *textures_proxy(Recorder *recorder, Lookup lookup);
bool textures_have_cube(const TextureObject *object, int level);
void textures_free(Recorder *recorder);

/* texturing.c: the block for the next draw, or NULL. */
const Texturing *texturing_snapshot(Recorder *recorder, bool *lacks_mipmaps);
