/* The user's terminal, whatever the standard streams are. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool os_is_terminal(int file);

/* The bytes in the text's first character, or 0 if the user's terminal would not just show it. */
size_t os_printable_length(const char *text);

/* Returns why no password can be asked for, or NULL if one can. */
const char *os_obstacle_to_asking(void);

/*
 * Lets whatever feeds this pipe finish asking for its own password. Returns when the pipe has a
 * byte or has ended, or when the terminal's echo has been on for two seconds.
 */
void os_let_upstream_ask(int pipe);

/*
 * Shows the prompt, and reads a line without echo into `size` bytes, the last for a NUL. The rest
 * of a longer line is dropped. Returns the length without the line end, or -1 if nothing was
 * entered.
 *
 * The first call waits for any other Seine command to finish asking, and keeps the terminal until
 * os_stop_asking(), os_exit_at_once() or a signal. The last two discard what was typed and is still
 * unread. Call these before any thread starts.
 */
ptrdiff_t os_ask(const char *prompt, char *line, size_t size);
void os_stop_asking(void);
