/* The frame of a command that turns one input into one output. */
#pragma once

#include "command/common/input.h"
#include "command/common/options.h"
#include "command/common/output.h"

struct transfer {
    const struct options *options;
    struct input input;
    struct output output;
};

enum product {
    CIPHERTEXT,
    PLAINTEXT,
};

/*
 * Opens the input and the output, unless the output would destroy the input or `secret_file`.
 * Either may be NULL. Without a `path`, the caller opens the input later.
 */
void transfer_open(struct transfer *transfer, const struct options *options, const char *path,
                   const char *secret_file, enum product product);

/* The output is to take the place of the input, which must be a file that can be replaced whole. */
void transfer_open_in_place(struct transfer *transfer, const struct options *options,
                            const char *path);

/* Starts showing progress. Call it after any prompt, and before the first piece is read. */
void transfer_start(const struct transfer *transfer);

/* Fails if the input did, and otherwise puts the output in place. */
void transfer_finish(struct transfer *transfer);
