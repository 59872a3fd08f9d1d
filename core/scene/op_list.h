/* Ops that were captured once, and are applied whenever a node is drawn. A list never changes, so nodes share them. */
#pragma once

#include "record/recorder.h"

typedef struct {
    Resource resource;
    size_t count;
    Op ops[]; /* followed by their data */
} OpList;

/* Copies the ops and their data, and retains their resources. */
OpList *op_list_new(const Op *ops, size_t count);

/* Stops at the first that fails. */
bool op_list_apply(const Op *ops, size_t count, Recorder *recorder, Error *error);
