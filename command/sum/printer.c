#include "command/sum/printer.h"

#include <stdlib.h>
#include <unistd.h>

#include "command/common/progress.h"
#include "command/common/report.h"
#include "command/sum/manifest.h"

void printer_open(struct printer *printer, const char *path, bool force)
{
    output_open(&printer->output, path, force);
    printer->is_terminal = isatty(printer->output.file);
    printer->line = open_memstream(&printer->text, &printer->length);
    if (!printer->line)
        fail(NULL, "out of memory");
}

void print_name(struct printer *printer, const char *name, bool escapes)
{
    if (printer->is_terminal && !is_printable(name))
        write_quoted(printer->line, name);
    else if (escapes)
        write_escaped_name(printer->line, name);
    else
        (void)fputs(name, printer->line);
}

void printer_end_line(struct printer *printer, char terminator)
{
    (void)fputc(terminator, printer->line);
    if (fflush(printer->line) != 0 || ferror(printer->line))
        fail(NULL, "out of memory");
    /* Only erased: a failed write must be free to print its message. */
    if (printer->is_terminal) {
        progress_hide();
        progress_resume();
    }
    output_write(&printer->output, printer->text, printer->length);
    (void)fseek(printer->line, 0, SEEK_SET);
}

void printer_close(struct printer *printer, bool succeeded)
{
    (void)fclose(printer->line);
    free(printer->text);
    if (succeeded)
        output_commit(&printer->output);
    else
        output_abandon(&printer->output);
}
