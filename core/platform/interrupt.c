#include "platform/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* A signal handler takes no argument of ours, so this state cannot live anywhere else. */
static struct {
    atomic_bool requested;
    void (*notify)(void *context);
    void *context;
} watch; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void handle_signal(int number)
{
    if (atomic_exchange(&watch.requested, true)) {
        signal(number, SIG_DFL);
        raise(number);
    }
    watch.notify(watch.context);
}

void interrupt_watch(void (*notify)(void *context), void *context)
{
    watch.notify = notify;
    watch.context = context;
    /* Without SA_RESTART, so that a script waiting for standard input wakes. */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handle_signal}, NULL);
}

void interrupt_unwatch(void)
{
    signal(SIGINT, SIG_DFL);
}

bool interrupt_requested(void)
{
    return atomic_load(&watch.requested);
}

void interrupt_clear(void)
{
    atomic_store(&watch.requested, false);
}
