#include "base/parallel.h"

#include <omp.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct {
    void (*work)(void *job, int part);
    void *job;
    int number;
    pthread_t thread;
    bool has_thread;
} Part;

int parallel_parts(void)
{
    return omp_get_max_threads() < PARALLEL_MOST_PARTS ? omp_get_max_threads() : PARALLEL_MOST_PARTS;
}

static void *run_part(void *argument)
{
    const Part *part = argument;
    part->work(part->job, part->number);
    return NULL;
}

void parallel_run(int parts, void (*work)(void *job, int part), void *job)
{
    Part all[PARALLEL_MOST_PARTS];
    for (int i = 0; i < parts; i++) {
        all[i] = (Part){.work = work, .job = job, .number = i};
        all[i].has_thread = i > 0 && pthread_create(&all[i].thread, NULL, run_part, &all[i]) == 0;
    }
    for (int i = 0; i < parts; i++) {
        if (all[i].has_thread)
            pthread_join(all[i].thread, NULL);
        else
            run_part(&all[i]);
    }
}
