/* Each command returns the program's exit status. None fails once the file has changed. */
#pragma once

#include "command/setup/file.h"

struct request {
    const char *path;
    bool legacy_names, dry_run;
};

int enable_command(const struct file *file, const struct request *request);
int disable_command(const struct file *file, const struct request *request);
int status_command(const struct file *file, const struct request *request);
int can_remove_command(const struct file *file, const struct request *request);
