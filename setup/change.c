#include "setup/change.h"

#include <stdio.h>

#include "setup/text.h"

static void print_lines(char sign, const char *lines)
{
    for (; *lines; lines = text_next_line(lines))
        printf("%c%s\n", sign, text_trimmed_line(lines));
}

void change_block(const struct file *file, const struct parts *parts, const char *block,
                  bool dry_run)
{
    file_require_replaceable(file);
    if (dry_run) {
        printf("This change to %s passed its trial, and was not made:\n", file->path);
        print_lines('-', parts->block);
        print_lines('+', block);
        return;
    }
    const char *backup = file_replace(file, block_swap(parts, block));
    printf("Seine is now %s in %s.\n"
           "The previous file is %s.\n"
           "Programs that are running see the change when they restart.\n",
           *block ? "on" : "off", file->path, backup);
}
