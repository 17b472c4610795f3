#ifndef SEINE_SETUP_CHANGE_H
#define SEINE_SETUP_CHANGE_H

#include "setup/block.h"
#include "setup/file.h"

/* Swaps in a block that has passed its trial, or "" for none, and tells the user. */
void change_block(const struct file *file, const struct parts *parts, const char *block,
                  bool dry_run);

#endif
