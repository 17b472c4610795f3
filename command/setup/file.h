/* Reads the configuration file, and replaces it so that no program ever sees half of one. */
#ifndef SEINE_SETUP_FILE_H
#define SEINE_SETUP_FILE_H

#include "os/file.h"

struct file {
    const char *path; /* with symbolic links resolved, so that they survive */
    const char *text;
    struct os_facts facts;
};

struct file file_read(const char *path);

__attribute__((noreturn)) void file_refuse_as_too_large(const char *path);

/* Refuses a file that cannot be swapped for another without losing something. */
void file_require_replaceable(const struct file *file);

/* Returns the path of the backup. */
const char *file_replace(const struct file *file, const char *text);

/* A private file in the temporary folder, which child processes can open by its path. */
struct scratch_file {
    const char *path;
    int descriptor;
    bool has_name;
};

struct scratch_file file_write_scratch(const char *text);
void file_remove_scratch(const struct scratch_file *scratch);

#endif
