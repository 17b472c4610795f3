/* Hashes many files side by side, and reports on them in order. */
#pragma once

#include "command/common/output.h"
#include "command/common/pipeline.h"
#include "command/sum/hasher.h"

struct entry {
    /* `next` sets these, and the batch frees the first two. With no path, nothing is read. */
    char *path;
    uint8_t *expected;
    struct algorithm algorithm;
    uint64_t line_number;
    bool is_foreign_line;
    bool was_found; /* in a folder. A special file or the output is then passed over, unreported. */

    /* The batch sets these for `report`. */
    int error; /* `next` may set it, and then nothing is read */
    bool was_empty_pipe;
    uint8_t *digest;
};

struct batch {
    const struct hash_settings *settings;
    const struct output *output;
    size_t threads;
    void *job;
    /* The two may run at the same time. */
    enum taken (*next)(void *job, struct entry *entry);
    void (*report)(void *job, const struct entry *entry);
};

void batch_run(const struct batch *batch);
