/* Reads the configuration file, and replaces it so that no program ever sees half of one. */
#ifndef SEINE_SETUP_FILE_H
#define SEINE_SETUP_FILE_H

#include <sys/stat.h>

struct file {
    const char *path; /* with symbolic links resolved, so that they survive */
    const char *text;
    struct stat status;
};

struct file file_read(const char *path);

/* Refuses a file that cannot be swapped for another without losing something. */
void file_require_replaceable(const struct file *file);

/* Returns the path of the backup. */
const char *file_replace(const struct file *file, const char *text);

/* Writes a private file in the temporary folder, for the caller to unlink. */
const char *file_write_scratch(const char *text);

#endif
