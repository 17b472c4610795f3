/* Reads the configuration file, and replaces it so that no program ever sees half of one. */
#pragma once

#include "os/file.h"

enum {
    /* A file this long, not counting its block, is refused. */
    FILE_LIMIT = 16 << 20,
    /* The spare room lets a file that was accepted be read again once it has a block. */
    FILE_LIMIT_WITH_BLOCK = FILE_LIMIT + (1 << 20)
};

struct file {
    const char *path; /* with symbolic links resolved, so that they survive */
    const char *name; /* the same, for messages */
    const char *text;
    struct os_facts facts;
};

struct file file_read(const char *path);

void file_require_size(const char *name, uint64_t size, uint64_t limit);

/* Returns the path of the backup. */
const char *file_replace(const struct file *file, const char *text);
