#include "csg/faces.h"

#include "math/matrix.h"
#include "mesh/builder.h"

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double height_above(const Plane *plane, const FaceCorner *corner)
{
    return dot(plane->normal, corner->position) - plane->offset;
}

static int side_at(const Workshop *shop, double height)
{
    return height > shop->thickness ? FACE_IN_FRONT : height < -shop->thickness ? FACE_BEHIND : FACE_ON;
}

int face_side(Workshop *shop, const Face *face, const Plane *plane)
{
    int sides = FACE_ON;
    for (uint32_t i = 0; i < face->count; i++)
        sides |= side_at(shop, height_above(plane, &shop->corners.items[face->first + i]));
    shop->steps_left -= face->count;
    return sides;
}

int face_facing(const Face *face, const Plane *plane)
{
    return dot(face->plane.normal, plane->normal) > 0 ? FACE_IN_FRONT : FACE_BEHIND;
}

static FaceCorner between(FaceCorner from, const FaceCorner *to, double share)
{
    for (int axis = 0; axis < 3; axis++) {
        from.position[axis] += share * (to->position[axis] - from.position[axis]);
        from.normal[axis] += (float)share * (to->normal[axis] - from.normal[axis]);
    }
    return from;
}

Face face_part(Workshop *shop, const Face *face, const Plane *plane, int side)
{
    Face part = {face->plane, (uint32_t)shop->corners.count, 0};
    for (uint32_t i = 0; i < face->count; i++) {
        FaceCorner from = shop->corners.items[face->first + i];
        FaceCorner to = shop->corners.items[face->first + (i + 1) % face->count];
        double start = height_above(plane, &from), end = height_above(plane, &to);
        if ((side_at(shop, start) | side) == side)
            array_push(&shop->corners, from);
        if ((side_at(shop, start) | side_at(shop, end)) == FACE_ACROSS)
            array_push(&shop->corners, between(from, &to, start / (start - end)));
    }
    part.count = (uint32_t)shop->corners.count - part.first;
    shop->steps_left -= 2 * (int64_t)face->count;
    return part;
}

static FaceCorner placed(const Vertex *vertex, const mat4 matrix, const mat4 for_normals)
{
    FaceCorner corner;
    for (int axis = 0; axis < 3; axis++) {
        corner.position[axis] = matrix[3][axis];
        for (int column = 0; column < 3; column++)
            corner.position[axis] += (double)matrix[column][axis] * vertex->position[column];
    }
    float4_store(float4_normalized(matrix_apply(for_normals, float4_direction(vertex->normal))), corner.normal);
    return corner;
}

/* Returns twice the area. */
static double find_plane(const FaceCorner corners[3], Plane *plane)
{
    const double *a = corners[0].position, *b = corners[1].position, *c = corners[2].position;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        plane->normal[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
    double length = sqrt(dot(plane->normal, plane->normal));
    for (int axis = 0; axis < 3; axis++)
        plane->normal[axis] /= length;
    plane->offset = dot(plane->normal, a);
    return length;
}

static void turn_over(Workshop *shop, Face *triangle)
{
    FaceCorner *corners = &shop->corners.items[triangle->first], first = corners[0];
    corners[0] = corners[2];
    corners[2] = first;
    find_plane(corners, &triangle->plane);
    for (int i = 0; i < 3; i++)
        float4_store(-float4_direction(corners[i].normal), corners[i].normal);
}

bool faces_from_mesh(Workshop *shop, const Mesh *mesh, const mat4 matrix, Faces *faces)
{
    mat4 for_normals = {0};
    matrix_cofactors(matrix, (Float4 *)for_normals);
    size_t start = shop->corners.count;
    double area = 0, volume = 0; /* twice and six times */
    for (uint32_t i = 0; mesh->primitive == PRIMITIVE_TRIANGLES && i < mesh->index_count; i += 3) {
        Face face = {.first = (uint32_t)shop->corners.count, .count = 3};
        for (uint32_t corner = i; corner < i + 3; corner++)
            array_push(&shop->corners, placed(&mesh->vertices[mesh->indices[corner]], matrix, for_normals));
        double size = find_plane(&shop->corners.items[face.first], &face.plane);
        shop->steps_left -= face.count;
        if (size > shop->thickness * shop->thickness && !workshop_is_spent(shop)) {
            area += size;
            volume -= size * height_above(&face.plane, &shop->corners.items[start]);
            array_push(faces, face);
        } else {
            shop->corners.count = face.first;
        }
    }
    for (size_t i = 0; volume < 0 && i < faces->count; i++)
        turn_over(shop, &faces->items[i]);
    return fabs(volume) > area * shop->thickness;
}

Mesh *faces_to_mesh(const Workshop *shop, const Faces *faces, bool is_reversed)
{
    if (faces->count == 0)
        return NULL;
    MeshBuilder builder = {.attributes = MESH_NORMALS};
    array_each (face, faces) {
        for (uint32_t i = 0; i < face->count; i++) {
            const FaceCorner *corner = &shop->corners.items[face->first + (is_reversed ? face->count - 1 - i : i)];
            const double *at = corner->position;
            Vertex vertex = {.position = {(float)at[0], (float)at[1], (float)at[2], 1}, .uv = {0, 0, 0, 1}};
            float4_store(float4_normalized(float4_direction(corner->normal)) * (is_reversed ? -1.0F : 1),
                         vertex.normal);
            array_push(&builder.vertices, vertex);
        }
        mesh_builder_join(&builder, JOIN_POLYGON, NULL, face->count);
    }
    Mesh *mesh = mesh_builder_finish(&builder);
    mesh_builder_free(&builder);
    return mesh;
}
