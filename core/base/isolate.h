/* Runs a parser that trusts its input in a child process, where a crash harms nothing. */
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    FILE *results; /* what the work writes; it ends early if the work crashes */
    pid_t child;
} Isolate;

/* The work sees a copy of this process with no other thread. It need free nothing, and may end by calling _exit. */
bool isolate_start(Isolate *isolate, void (*work)(void *input, FILE *results), void *input, Error *error);
void isolate_end(Isolate *isolate);

/* For work that stays to answer small questions, in place of reading `results`. Each fails if the other side is gone. */
bool isolate_ask(Isolate *isolate, const void *question, size_t size, void *answer, size_t answer_size);
bool isolate_next_question(void *question, size_t size);
