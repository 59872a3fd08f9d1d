/* Threads that take several readers through one numbered sequence of jobs, each reader in order and on one thread at
 * a time. One thread makes the jobs. The others sleep when idle, to leave the processors to it and to the driver. */
#pragma once

#include <stddef.h>

enum { CREW_MOST_READERS = 8 };

typedef struct Crew Crew;

/* Takes a reader through the jobs from `first` up to `end`. */
typedef void CrewWork(void *user, int reader, size_t first, size_t end);

/* One for each processor, up to that limit. */
int crew_size(void);

/* It has one thread fewer than readers, or as many as the system grants. */
Crew *crew_new(int readers, CrewWork *work, void *user);
void crew_free(Crew *crew);

/* Says that the jobs before `end` are ready, and wakes threads for them. */
void crew_offer(Crew *crew, size_t end);

/* The same without waking anybody. Then works on this thread too, until every reader has got as far as `goal`. */
void crew_help(Crew *crew, size_t end, size_t goal);
