/* The little that the frame loop needs from the operating system besides a window. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Seconds since some fixed moment. It never runs backwards. */
double system_clock_seconds(void);

/* Mesa allocates and frees large blocks for every draw. Left alone, glibc hands them back to the kernel each time,
 * and the page faults double the cost of a frame. */
void system_keep_freed_memory(void);

/* The machine's memory, or the limit on this process's data if that is less. */
size_t system_memory_bytes(void);

/* All that is allocated now. It takes a walk over the free blocks. */
size_t system_heap_bytes(void);

/* Makes a write to a closed pipe fail instead of ending the process. Programs that it starts are not affected. */
void system_outlast_closed_pipes(void);

bool system_is_terminal(FILE *stream);

/* Waits up to `seconds` for the file behind a stream to have something to read, or to end. */
bool system_wait_to_read(FILE *stream, double seconds);

/* Exchanges the files behind two streams, so that doing it again undoes it. False if the system refuses. */
bool system_swap_streams(FILE *first, FILE *second);
