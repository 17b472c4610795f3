/* Hashes many files side by side, and reports on them in order. */
#pragma once

#include "command/common/output.h"
#include "command/common/pipeline.h"
#include "command/sum/hasher.h"

struct entry {
    /* Set by `next`. The batch frees both. Without a path there is only a report. */
    char *path;
    uint8_t *expected;
    struct algorithm algorithm;
    uint64_t line_number;
    bool was_found; /* in a folder. A special file or the output is then passed over, unreported. */

    /* For `report`. */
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
