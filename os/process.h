/* The process of a command. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/*
 * Keeps files from taking the numbers of closed standard streams, which still fail as closed ones.
 */
bool os_guard_streams(void);

/*
 * The first call of a command. It guards the streams and makes them binary, makes the arguments
 * UTF-8 where they were not bytes, and forbids a core file. From now on a fatal signal first does
 * what os_exit_at_once() does, and a limit on file size is an error like a full disk.
 */
bool os_start_command(int *argc, char ***argv);

/* Makes a pipe without a reader an error of os_write(), where it would end the process. */
void os_survive_closed_pipes(void);

/* The first call of a command's thread, so that it meets pipes and terminals as the first does. */
void os_start_worker(void);

/*
 * Removes the drafts, gives the terminal back, ends the child, and exits. Any thread may call it.
 * It runs no exit handlers, which would take libraries away from threads that are still at work.
 */
_Noreturn void os_exit_at_once(int status);

/* Puts signals off between the two calls, which do not nest. */
void os_hold_signals(void);
void os_release_signals(void);

/* Whether argv[0] is this name, in any folder, and with any ending that programs have here. */
bool os_is_called(const char *argv0, const char *name);

/*
 * Expands * and ? in a list of file names that ends with NULL, where the shell leaves that to the
 * program. The result lasts until exit.
 */
char **os_expand_wildcards(char **names);

/*
 * Moves a variable's value out of the environment, and overwrites it there. The caller frees the
 * result. An unset variable gives ENOENT.
 */
char *os_take_variable(const char *name);

size_t os_usable_cores(void);

/*
 * At least 1, and at most `wanted`: as many threads as the limits on memory and open files leave
 * ample room for, when each has a few MiB and one file.
 */
size_t os_affordable_threads(size_t wanted);

/* Since some moment in the past. */
double os_seconds(void);
void os_pause(unsigned milliseconds);
