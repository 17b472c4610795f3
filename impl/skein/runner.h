/* Threads that a caller lends to the tree, which starts none itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Takes work until none is left, so it may run on any number of threads. */
typedef void task_function(void *argument, bool on_callers_thread);

/* Runs the task on this thread and on up to `threads` - 1 others, and waits for them all. */
typedef void run_function(size_t threads, task_function *task, void *argument);

struct runner {
    run_function *run;
    size_t threads;
};
