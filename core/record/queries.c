/* glGet: the variables that have a row, then the stacks and the limits. */
#include "record/machine.h"

static const struct {
    Enum name;
    int count;
    double values[2];
} CONSTANTS[] = {
    {GL_MAX_EVAL_ORDER, 1, {MAX_MAP_ORDER}},
    {GL_MAX_LIGHTS, 1, {MAX_LIGHTS}},
    {GL_MAX_CLIP_PLANES, 1, {MAX_CLIP_PLANES}},
    {GL_MAX_TEXTURE_SIZE, 1, {MAX_TEXTURE_SIDE}},
    {GL_MAX_VIEWPORT_DIMS, 2, {IMAGE_MAX_SIDE, IMAGE_MAX_SIDE}},
    {GL_MAX_MODELVIEW_STACK_DEPTH, 1, {32}},
    {GL_MAX_PROJECTION_STACK_DEPTH, 1, {32}},
    {GL_MAX_TEXTURE_STACK_DEPTH, 1, {10}},
    {GL_MAX_ATTRIB_STACK_DEPTH, 1, {16}},
    {GL_MAX_LIST_NESTING, 1, {64}},
    {GL_RED_BITS, 1, {8}},
    {GL_GREEN_BITS, 1, {8}},
    {GL_BLUE_BITS, 1, {8}},
    {GL_ALPHA_BITS, 1, {0}},
    {GL_DEPTH_BITS, 1, {24}},
    {GL_STENCIL_BITS, 1, {8}},
    {GL_SUBPIXEL_BITS, 1, {8}},
    {GL_RGBA_MODE, 1, {1}},
    {GL_INDEX_MODE, 1, {0}},
    {GL_DOUBLEBUFFER, 1, {1}},
    {GL_STEREO, 1, {0}},
    {GL_SAMPLE_BUFFERS, 1, {0}},
    {GL_SAMPLES, 1, {0}},
    {GL_POINT_SIZE_RANGE, 2, {1, 255}},
    {GL_ALIASED_POINT_SIZE_RANGE, 2, {1, 255}},
    {GL_POINT_SIZE_GRANULARITY, 1, {0.1F}},
    {GL_LINE_WIDTH_RANGE, 2, {1, 255}},
    {GL_ALIASED_LINE_WIDTH_RANGE, 2, {1, 255}},
    {GL_LINE_WIDTH_GRANULARITY, 1, {0.1F}},
};

static int get_stacks(const Recorder *recorder, Enum name, double values[16])
{
    if (name >= GL_MODELVIEW_MATRIX && name <= GL_TEXTURE_MATRIX) {
        const StackEntry *top = array_last(&recorder->stacks[name - GL_MODELVIEW_MATRIX]);
        for (int i = 0; i < 16; i++)
            values[i] = top->matrix[i / 4][i % 4];
        return 16;
    }
    if (name >= GL_MODELVIEW_STACK_DEPTH && name <= GL_TEXTURE_STACK_DEPTH)
        values[0] = (double)recorder->stacks[name - GL_MODELVIEW_STACK_DEPTH].count;
    else if (name == GL_ATTRIB_STACK_DEPTH)
        values[0] = (double)recorder->attributes.count;
    else if (name == GL_LIST_INDEX)
        values[0] = recorder->lists.compiling_name;
    else if (name == GL_LIST_MODE)
        values[0] = !recorder->lists.compiling_name ? 0
                    : recorder->lists.executes      ? GL_COMPILE_AND_EXECUTE
                                                    : GL_COMPILE;
    else
        return 0;
    return 1;
}

int recorder_get(Recorder *recorder, SettingFamily family, Enum target, Enum name, double values[16], Error *error)
{
    if (!recorder_allows_query(recorder, error))
        return 0;
    if (family != SETTINGS_GENERAL)
        return variables_get(recorder, family, target, name, values, error);
    int count = get_stacks(recorder, name, values);
    for (size_t i = 0; count == 0 && i < COUNT_OF(CONSTANTS); i++) {
        if (CONSTANTS[i].name == name) {
            memcpy(values, CONSTANTS[i].values, sizeof CONSTANTS[i].values);
            count = CONSTANTS[i].count;
        }
    }
    for (family = 0; count == 0 && family < SETTINGS_TEXTURE_ENVIRONMENT; family++)
        count = variables_get(recorder, family, 0, name, values, error);
    return count;
}
