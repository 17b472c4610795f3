/* Shows a user's text so that it cannot act on a terminal, in the shell's notation. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Adds quotes only where the shell would need them, as GNU's commands do. */
void write_quoted(FILE *stream, const char *text);

/* The same, cut to a length that suits a message. The thread's next call overwrites it. */
const char *quoted(const char *text);

bool is_printable(const char *text);
