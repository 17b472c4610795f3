/* What must be undone however the process ends. */
#pragma once

#include <stdbool.h>

#include "os/duty.h"

/* `undo` may run in a signal handler, on any thread. */
void ending_assign(enum duty duty, void (*undo)(void));

/* Makes the signals that would end the process do the duties first, and forbids a core file. */
void ending_prepare(void);

/* In a child, while signals are held: takes back what ending_prepare() did. */
void ending_cancel(void);

/* Never returns if another thread is ending the process. */
void ending_give_way(void);
