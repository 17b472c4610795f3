/* Shows a user's text so that it cannot act on a terminal, in the shell's notation. */
#pragma once

#include "command/common/text.h"

enum {
    /* The most that quoting makes of one byte, as in ''a'$'\033. */
    QUOTED_GROWTH = 8,
};

/* Adds quotes only where the shell would need them, as GNU's commands do. */
void add_quoted(struct text *text, const char *string);

/* Returns a quoted copy, cut to suit a message. The thread's next call overwrites it. */
const char *quoted(const char *string);

bool is_printable(const char *string);
