/* Ctrl-C as a request instead of a killing: it sets a flag, which long loops poll so as to stop early and tidily. */
#pragma once

#include <stdbool.h>

/* From now on Ctrl-C sets the flag, makes a blocked read or sleep return, and calls `notify` inside the signal handler.
 * A second Ctrl-C while the flag is still set ends the process, so even a loop that never polls can be stopped. */
void interrupt_watch(void (*notify)(void *context), void *context);

/* Gives Ctrl-C its usual meaning back. */
void interrupt_unwatch(void);

/* Cheap, and safe on any thread. A C loop just returns when it sees the flag; whoever watches reports and clears it. */
bool interrupt_requested(void);
void interrupt_clear(void);
