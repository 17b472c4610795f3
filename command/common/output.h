/* Where the result goes. A file appears under its name only once it is whole and on disk. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct output {
    const char *name; /* for messages */
    int file;
    bool may_replace;
    char *temporary, *target; /* NULL when writing directly */
    uint64_t written, flushed;
};

/*
 * Refuses an output that would destroy `source`, a file that the command reads, which may be NULL
 * or "-". Here and below, a `path` that is NULL or "-" is standard output.
 */
void output_protect(const char *path, const char *source, const char *role);

void output_open(struct output *output, const char *path, bool force);
void output_refuse_terminal(const struct output *output);

/* Whether a failure takes back all that was written. */
bool output_is_provisional(const struct output *output);

void output_write(struct output *output, const void *data, size_t length);
void output_commit(struct output *output);
void output_abandon(struct output *output);
