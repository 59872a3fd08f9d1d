/* Inside the recorder: selection mode. */
#pragma once

#include "record/classic.h"

enum { MOST_NAMES = 64 };

typedef struct {
    SelectionProbe probe; /* NULL unless in selection mode */
    Array(uint32_t) records;
    uint32_t names[MOST_NAMES];
    int name_count, capacity, hits;
    float depths[2];
    bool has_hit, has_overflowed;
} Selection;

/* In selection mode, takes the last draw back out of the frame and notes whether it hit. */
bool selection_take(Recorder *recorder, const Draw *draw);
void selection_note_hit(Selection *selection, const float depths[2]);
