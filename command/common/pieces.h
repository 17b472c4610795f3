/* Runs an input through the pipeline in pieces of one size. */
#pragma once

#include "command/common/input.h"
#include "command/common/output.h"

enum {
    /* Large enough to make system calls and locks rare, and small enough for a core's own cache. */
    PIECE_BYTES = 256 * 1024,
};

struct piece {
    uint8_t *data;
    size_t length;
    uint64_t offset; /* the bytes in earlier pieces */
    bool is_last;    /* only the last may be short, and only the first empty */

    /* What `work` leaves to be written. It starts as the data itself. */
    const uint8_t *result;
    size_t result_length;
    /* If `work` sets this, the command fails with it once the result is written. */
    char fault[160];
};

struct pieces {
    struct input *input;
    struct output *output; /* or NULL */
    size_t size, reserve;  /* as for input_read_piece() */
    size_t room;           /* in `data`, for the piece and whatever `work` adds */
    size_t threads;
    bool works_in_order;
    void *job;
    void (*work)(void *job, struct piece *piece, size_t thread);
};

/* Stops early if the input fails, which the caller must check. */
void pieces_run(const struct pieces *pieces);
