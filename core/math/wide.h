/* Matrices in double precision, for going to the screen and back: near the far plane a float loses the way. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>

typedef struct {
    double at[16]; /* column by column */
} WideMatrix;

WideMatrix wide_from(const mat4 m);
WideMatrix wide_product(const WideMatrix *a, const WideMatrix *b);
double wide_determinant(const WideMatrix *m);
bool wide_invert(const WideMatrix *m, WideMatrix *inverse);

/* As gluProject and gluUnProject, in place. `viewport` is x, y, width and height. False if there is no such point. */
bool wide_project(const WideMatrix *clip_from_model, const double viewport[4], double point[3]);
bool wide_unproject(const WideMatrix *clip_from_model, const double viewport[4], double point[3]);
