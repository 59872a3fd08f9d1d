/* Shares one short job between threads. OpenMP's threads spin while they wait, which suits the polymer's thousands of
 * steps, but here would take the cores that a software graphics driver needs. These sleep. */
#pragma once

enum { PARALLEL_MOST_PARTS = 4 };

/* How many parts are worth making: one for each processor, up to that limit. */
int parallel_parts(void);

/* Calls `work` for each part, and returns when all are done. Part 0 runs on this thread. */
void parallel_run(int parts, void (*work)(void *job, int part), void *job);
