/* Writes the lines of `sum`, each in one write, so that those of several processes do not mix. */
#pragma once

#include <stdio.h>

#include "command/common/output.h"

struct printer {
    struct output output;
    bool is_terminal;
    FILE *line; /* print the current line to this */
    char *text;
    size_t length;
};

void printer_open(struct printer *printer, const char *path, bool force);

/* Where a terminal would obey part of a name, that name is quoted instead. */
void print_name(struct printer *printer, const char *name, bool escapes);

void printer_end_line(struct printer *printer, char terminator);

/* A file is kept only if `succeeded`. */
void printer_close(struct printer *printer, bool succeeded);
