#include "render/residents.h"

#include "render/driver.h"

#include <epoxy/gl.h>
#include <stb_ds.h>

/* A copy costs about as much as streaming a mesh that often. */
enum { USES_BEFORE_KEEPING = 2, MOST_IDLE_FRAMES = 300 };

struct Resident {
    Mesh *key; /* held, so that no other mesh gets its address */
    GLuint vertex_array, buffers[2];
    uint32_t uses;
    uint64_t last_frame;
};

/* shaders/vertex.glsl takes them in this order. */
static void upload(struct Resident *resident)
{
    static const size_t OFFSETS[] = {offsetof(Vertex, position), offsetof(Vertex, color), offsetof(Vertex, normal),
                                     offsetof(Vertex, uv)};
    const Mesh *mesh = resident->key;
    glGenVertexArrays(1, &resident->vertex_array);
    glBindVertexArray(resident->vertex_array);
    glGenBuffers(2, resident->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, resident->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(Vertex)), mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, resident->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint32_t)), mesh->indices,
                 GL_STATIC_DRAW);
    for (GLuint location = 0; location < COUNT_OF(OFFSETS); location++) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, OFFSETS[location] == offsetof(Vertex, normal) ? 3 : 4, GL_FLOAT, GL_FALSE,
                              sizeof(Vertex), buffer_offset(OFFSETS[location]));
    }
}

unsigned residents_find(Residents *residents, const Mesh *mesh)
{
    if (!mesh->resource.destroy) /* it is in its frame's arena */
        return 0;
    Mesh *key = (Mesh *)mesh;
    struct Resident *resident = stbds_hmgetp_null(residents->by_mesh, key);
    if (!resident) {
        struct Resident made = {.key = resource_retain(key)};
        stbds_hmputs(residents->by_mesh, made);
        resident = stbds_hmgetp(residents->by_mesh, key);
    }
    resident->last_frame = residents->frame_number;
    if (!resident->vertex_array && resident->uses++ == USES_BEFORE_KEEPING)
        upload(resident);
    return resident->vertex_array;
}

bool residents_are_in_use(const Residents *residents)
{
    for (const struct Resident *resident = residents->by_mesh;
         resident && resident < residents->by_mesh + stbds_hmlen(residents->by_mesh); resident++) {
        if (resident->vertex_array && resident->last_frame + 1 >= residents->frame_number)
            return true;
    }
    return false;
}

static void release(struct Resident *resident)
{
    glDeleteVertexArrays(1, &resident->vertex_array);
    glDeleteBuffers(2, resident->buffers);
    resource_release(resident->key);
}

void residents_end_frame(Residents *residents)
{
    for (ptrdiff_t i = stbds_hmlen(residents->by_mesh) - 1; i >= 0; i--) {
        struct Resident resident = residents->by_mesh[i];
        if (resident.key->resource.references == 1 ||
            residents->frame_number - resident.last_frame > MOST_IDLE_FRAMES) {
            release(&resident);
            (void)stbds_hmdel(residents->by_mesh, resident.key);
        }
    }
    residents->frame_number++;
}

void residents_free(Residents *residents)
{
    for (ptrdiff_t i = 0; i < stbds_hmlen(residents->by_mesh); i++)
        release(&residents->by_mesh[i]);
    stbds_hmfree(residents->by_mesh);
}
