#include "command/sum/printer.h"

#include <stdlib.h>
#include <string.h>

#include "command/common/progress.h"
#include "command/common/report.h"
#include "command/sum/manifest.h"

enum {
    /* A line's room beside its name: the digest, a tag, and the punctuation. */
    FIXED_ROOM = MAX_DIGEST_BITS / 4 + MAX_ALGORITHM_NAME + 64,
};

void printer_open(struct printer *printer, const char *path, enum existing existing)
{
    *printer = (struct printer){0};
    output_open(&printer->output, path, existing);
}

struct text *printer_begin_line(struct printer *printer, const char *name)
{
    const size_t size = FIXED_ROOM + QUOTED_GROWTH * strlen(name);

    if (size > printer->line.room + 1) {
        free(printer->line.data);
        printer->line = text_in(allocate(size, 1), size);
    }
    printer->line.length = 0;
    return &printer->line;
}

void print_name(struct printer *printer, const char *name, bool escapes)
{
    if (printer->output.is_terminal && !is_printable(name))
        add_quoted(&printer->line, name);
    else if (escapes)
        add_escaped_name(&printer->line, name);
    else
        text_add(&printer->line, name);
}

void printer_end_line(struct printer *printer, char terminator)
{
    text_add_bytes(&printer->line, &terminator, 1);
    /* The progress line is only erased, not held: a failed write must be free to print. */
    if (printer->output.is_terminal) {
        progress_hide();
        progress_resume();
    }
    output_write(&printer->output, printer->line.data, printer->line.length);
}

void printer_close(struct printer *printer, bool succeeded)
{
    free(printer->line.data);
    if (succeeded)
        output_commit(&printer->output);
    else
        output_abandon(&printer->output);
}
