/* Each command returns the program's exit status. */
#ifndef SEINE_SETUP_COMMANDS_H
#define SEINE_SETUP_COMMANDS_H

#include <stdbool.h>

#include "command/setup/file.h"

struct options {
    bool legacy_names, dry_run;
};

int command_enable(const struct file *file, const struct options *options);
int command_disable(const struct file *file, const struct options *options);
int command_status(const struct file *file, const struct options *options);

#endif
