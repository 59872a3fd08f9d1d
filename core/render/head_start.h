/* A toolkit frame's camera, lights and background are not known until it ends, but they seldom change after its first
 * draws. So idle threads paint those on a spare sheet while the script runs, and it is kept if the guess proves right. */
#pragma once

#include "render/bands.h"
#include "render/order.h"

/* A script that makes fewer is done too soon for a second sheet to pay. */
enum { HEAD_START_DRAWS = 500 };

/* A zeroed one has not begun. */
typedef struct {
    Sheet sheet;
    uint32_t serial; /* of the frame */
    size_t seen;     /* of its draws */
    bool is_stopped; /* the next in order cannot be painted yet */
    bool was_kept;   /* in the last frame to finish */
    size_t last_frame_draws;
    int resting_frames;

    Array(Draw) painted; /* as the frame had them */
    const DrawState *last_state;
    DrawState *last_copy;
    Arena copies;
    View view;
    Environment environment;
    Clear values;
    float pixel_scale;
} HeadStart;

/* Starts on a frame, for a picture like `model`. The bands must be idle. It stops at once if it is not worth trying. */
void head_start_begin(HeadStart *start, const Frame *frame, const Sheet *model, float pixel_scale);

/* Gives the bands, which are aimed at its sheet, the draws that the frame has gained. */
void head_start_advance(HeadStart *start, const Frame *frame, Bands *bands);

/* Ends it, with the bands idle. If the finished frame begins with just what was painted, it trades its sheet for
 * `picture`, which may be NULL, and says how many of the order are done. Otherwise 0. */
size_t head_start_finish(HeadStart *start, const Frame *frame, const DrawOrder *order, Sheet *picture,
                         float pixel_scale);

void head_start_free(HeadStart *start);
