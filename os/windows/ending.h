/* What must be undone however the process ends. */
#pragma once

#include <stdbool.h>

#include "os/duty.h"

/* `undo` runs on any thread, but never between os_hold_signals() and os_release_signals(). */
void ending_assign(enum duty duty, void (*undo)(void));

/* Makes Ctrl-C, the closing of the console and a crash do the duties, and forbids a crash dump. */
void ending_prepare(void);

/* Whether the console is ending the process, and so its other programs too. */
bool ending_is_by_console(void);

/* A child inherits the way in which Windows reports errors, so it is started between two calls. */
void ending_allow_reports(bool allowed);
