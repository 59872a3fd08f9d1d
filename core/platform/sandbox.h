/* A fresh copy of this program, for running a script that nobody trusts. It is handed a request, gives up its rights,
 * and leaves a reply. All three of its files are in memory, so neither side ever waits for the other to read. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <sys/types.h>

/* The request is the child's standard input. What it prints is thrown away. */
enum { SANDBOX_REPLY_FILE = 3 };

typedef struct {
    pid_t child; /* 0 once it has ended */
    int reply;   /* a file descriptor */
    int status;  /* as waitpid gave it */
} Sandbox;

bool sandbox_start(Sandbox *sandbox, char *const words[], const char *request, size_t size, Error *error);
bool sandbox_has_ended(Sandbox *sandbox);

/* Kills the child if it still runs. */
void sandbox_close(Sandbox *sandbox);

/* Sleeps until some child of this process has ended. */
void sandbox_wait_for_any(void);

typedef struct {
    unsigned processor_seconds, wall_seconds;
    size_t memory_bytes, output_bytes;
} SandboxLimits;

/* For the child, and for good: it can then compute, and use the files that it has open. */
bool sandbox_confine(SandboxLimits limits, Error *error);
