#include "base/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* No core file, no message from assert, and none of the parent's handlers. */
static void prepare_to_crash_quietly(void)
{
    prctl(PR_SET_DUMPABLE, 0);
    close(STDERR_FILENO);
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
}

bool isolate_start(Isolate *isolate, void (*work)(void *input, FILE *results), void *input, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        prepare_to_crash_quietly();
        FILE *results = fdopen(ends[1], "wb");
        work(input, results);
        _exit(fclose(results));
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return error_set(error, "cannot start a process: %s", strerror(errno));
    }
    *isolate = (Isolate){fdopen(ends[0], "rb"), child};
    return true;
}

void isolate_end(Isolate *isolate)
{
    fclose(isolate->results);
    kill(isolate->child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(isolate->child, NULL, 0));
}
