#include "platform/system.h"

#include <malloc.h>
#include <time.h>

enum { MEBIBYTE = 1 << 20 };

double system_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_keep_freed_memory(void)
{
    mallopt(M_TRIM_THRESHOLD, 1024 * MEBIBYTE);
    /* Setting either threshold stops the other from adapting, which would leave every large block a fresh mapping. */
    mallopt(M_MMAP_THRESHOLD, 32 * MEBIBYTE);
}
