#include "command/setup/refuse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Text pasted from a web page often has these, and OpenSSL takes them for part of a name. */
static void print_showing_no_break_spaces(const char *text)
{
    static const char space[] = "\xc2\xa0";
    for (const char *found; (found = strstr(text, space)) != NULL; text = found + strlen(space))
        (void)fprintf(stderr, "%.*s<no-break space>", (int)(found - text), text);
    (void)fprintf(stderr, "%s\n", text);
}

void refuse(const char *format, ...)
{
    char *reason = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&reason, format, arguments);
    va_end(arguments);

    (void)fputs("seine-setup: ", stderr);
    print_showing_no_break_spaces(length < 0 ? "out of memory" : reason);
    if (length >= 0)
        free(reason);
    exit(EXIT_FAILURE);
}
