/* What gfx.push saves besides the transform. */
#include "record/machine.h"

void groups_open(Recorder *recorder)
{
    Group *group = array_extend(&recorder->groups, 1);
    FLOAT4(group->color) = FLOAT4(recorder->state.current.color);
    group->has_color = recorder->has_color;
    group->has_saved_look = false;
}

void groups_save_look(Recorder *recorder)
{
    array_push(&recorder->looks, (Look){recorder->state.pipeline, recorder->state.material, recorder->style});
    resource_retain(recorder->style.image);
    resource_retain(recorder->style.font);
    array_last(&recorder->groups)->has_saved_look = true;
}

void groups_close(Recorder *recorder)
{
    const Group *group = &recorder->groups.items[--recorder->groups.count];
    FLOAT4(recorder->state.current.color) = FLOAT4(group->color);
    recorder->has_color = group->has_color;
    if (!group->has_saved_look)
        return;
    const Look *look = &recorder->looks.items[--recorder->looks.count];
    resource_release(recorder->style.image);
    resource_release(recorder->style.font);
    recorder->state.pipeline = look->pipeline;
    recorder->state.material = look->material;
    recorder->style = look->style;
    recorder->stale |= STALE_PIPELINE | STALE_MATERIAL | STALE_TEXTURING;
}
