#include "command/setup/change.h"

#include <stdio.h>

#include "command/common/report.h"
#include "command/setup/lines.h"

static void print_lines(char sign, const char *lines)
{
    for (; *lines; lines = next_line(lines))
        printf("%c%s\n", sign, trimmed_line(lines));
}

static void print_place(const struct divided_file *next)
{
    const char *text = after_byte_order_mark(next->user_text);
    size_t lines = 0;

    for (; text < next->user_text + next->place; text = next_line(text))
        lines++;
    if (lines > 0)
        printf("The block follows line %zu.\n", lines);
}

void change_file(const struct file *file, const struct divided_file *present,
                 const struct divided_file *next, bool dry_run)
{
    if (file->facts.hard_links > 1)
        fail(NULL,
             "%s has other hard links, which would keep the old text; make them symbolic links",
             file->name);
    if (dry_run) {
        printf("This change to %s passed its trial, and was not made:\n", file->name);
        print_lines('-', present->block);
        print_lines('+', next->block);
        print_place(next);
        return;
    }
    const char *backup = file_replace(file, next->whole_text);
    printf("Seine is now %s in %s.\n", *next->block ? "on" : "off", file->name);
    print_place(next);
    printf("The previous file is %s.\n"
           "Programs that are running see the change when they restart.\n",
           shown(backup));
}
