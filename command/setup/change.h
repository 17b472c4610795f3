#pragma once

#include "command/setup/block.h"
#include "command/setup/file.h"

/* Writes a text that has passed its trial, or only prints the change, and tells the user. */
void change_file(const struct file *file, const struct divided_file *present,
                 const struct divided_file *next, bool dry_run);
