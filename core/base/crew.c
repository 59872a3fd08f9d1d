#include "base/crew.h"

#include "base/memory.h"

#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>

/* After so many jobs, a thread turns to the reader that is furthest behind. */
enum { LONGEST_TURN = 1024 };

struct Crew {
    CrewWork *work;
    void *user;
    int reader_count, thread_count;
    pthread_t threads[CREW_MOST_READERS];
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    struct Reader {
        size_t done;
        bool is_taken;
    } readers[CREW_MOST_READERS];
    size_t ready;
    bool is_closing;
};

/* Call with the lock. False if no reader can go on. */
static bool take_turn(Crew *crew)
{
    struct Reader *last = NULL;
    for (struct Reader *reader = crew->readers; reader < crew->readers + crew->reader_count; reader++) {
        if (!reader->is_taken && reader->done < (last ? last->done : crew->ready))
            last = reader;
    }
    if (!last)
        return false;
    size_t first = last->done, end = crew->ready - first > LONGEST_TURN ? first + LONGEST_TURN : crew->ready;
    last->is_taken = true;
    pthread_mutex_unlock(&crew->lock);
    crew->work(crew->user, (int)(last - crew->readers), first, end);
    pthread_mutex_lock(&crew->lock);
    *last = (struct Reader){.done = end};
    pthread_cond_broadcast(&crew->changed);
    return true;
}

static void *serve(void *argument)
{
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closing) {
        if (!take_turn(crew))
            pthread_cond_wait(&crew->changed, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

int crew_size(void)
{
    return omp_get_max_threads() < CREW_MOST_READERS ? omp_get_max_threads() : CREW_MOST_READERS;
}

Crew *crew_new(int readers, CrewWork *work, void *user)
{
    Crew *crew = memory_zeroed(1, sizeof *crew);
    *crew = (Crew){.work = work,
                   .user = user,
                   .reader_count = readers,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER};
    sigset_t all, before; /* the threads inherit this, so Ctrl-C goes to the main one */
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->thread_count < readers - 1 &&
           pthread_create(&crew->threads[crew->thread_count], NULL, serve, crew) == 0)
        crew->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return crew;
}

void crew_free(Crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->is_closing = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    free(crew);
}

void crew_offer(Crew *crew, size_t end)
{
    pthread_mutex_lock(&crew->lock);
    crew->ready = end;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
}

void crew_help(Crew *crew, size_t end, size_t goal)
{
    pthread_mutex_lock(&crew->lock);
    crew->ready = end;
    for (const struct Reader *reader = crew->readers; reader < crew->readers + crew->reader_count; reader++) {
        while (reader->done < goal) {
            if (!take_turn(crew))
                pthread_cond_wait(&crew->changed, &crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
}
