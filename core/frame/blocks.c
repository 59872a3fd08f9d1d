#include "frame/blocks.h"

#include <math.h>

static int to_device(double units, float pixel_scale)
{
    return (int)lround(fmin(fmax(units * pixel_scale, -1e9), 1e9));
}

Rect rect_scaled(Rect rect, float pixel_scale)
{
    int left = to_device(rect.x, pixel_scale), bottom = to_device(rect.y, pixel_scale);
    return (Rect){left, bottom, to_device((double)rect.x + rect.width, pixel_scale) - left,
                  to_device((double)rect.y + rect.height, pixel_scale) - bottom};
}
