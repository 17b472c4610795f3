/* Writes the lines of `sum`, each in one write, so that those of several processes do not mix. */
#pragma once

#include "command/common/output.h"
#include "command/common/text.h"

struct printer {
    struct output output;
    struct text line;
};

void printer_open(struct printer *printer, const char *path, enum existing existing);

/* Returns an empty line, with room for this name, a tag and a digest. */
struct text *printer_begin_line(struct printer *printer, const char *name);

/* Where a terminal would obey part of a name, that name is quoted instead. */
void print_name(struct printer *printer, const char *name, bool escapes);

void printer_end_line(struct printer *printer, char terminator);

/* A file is kept only if `succeeded`. */
void printer_close(struct printer *printer, bool succeeded);
