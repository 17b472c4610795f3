/* The one program whose output a command reads. os_exit_at_once() or a fatal signal ends it too. */
#pragma once

#include <stdbool.h>

/*
 * Runs argv[0] from the search path, with no shell, and returns a pipe from its standard output. It
 * gets the signals, limits and descriptors that this process started with, except the one
 * that `secret_path` names, which may be NULL or "-". Call this before any thread starts.
 */
int os_child_start(char *const argv[], const char *secret_path);

/*
 * The same for a function, which runs in a copy of this process, and returns its exit status. Only
 * POSIX has this.
 */
int os_child_call(int (*function)(void));

struct os_ending {
    bool by_signal;
    int number; /* the signal's, or the exit status */
};

bool os_child_wait(struct os_ending *ending);
