#include "base/isolate.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* No core file, no message from assert, and none of the parent's handlers. None of its files either: a pipe that the
 * parent closes must end for the program that reads it. */
static void prepare_to_crash_quietly(int to_parent)
{
    prctl(PR_SET_DUMPABLE, 0);
    dup2(to_parent, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
}

bool isolate_start(Isolate *isolate, void (*work)(void *input, FILE *results), void *input, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        prepare_to_crash_quietly(ends[1]);
        FILE *results = fdopen(STDIN_FILENO, "wb");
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

static bool receive(int from, char *bytes, size_t size)
{
    for (ssize_t count; size > 0; bytes += count, size -= (size_t)count) {
        count = TEMP_FAILURE_RETRY(read(from, bytes, size));
        if (count <= 0)
            return false;
    }
    return true;
}

bool isolate_ask(Isolate *isolate, const void *question, size_t size, void *answer, size_t answer_size)
{
    int child = fileno(isolate->results);
    return TEMP_FAILURE_RETRY(send(child, question, size, MSG_NOSIGNAL)) == (ssize_t)size &&
           receive(child, answer, answer_size);
}

bool isolate_next_question(void *question, size_t size)
{
    return receive(STDIN_FILENO, question, size);
}

void isolate_end(Isolate *isolate)
{
    fclose(isolate->results);
    kill(isolate->child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(isolate->child, NULL, 0));
}
