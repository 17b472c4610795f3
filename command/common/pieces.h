/* Runs an input through the pipeline in pieces of one size. */
#pragma once

#include "command/common/input.h"
#include "command/common/output.h"

enum {
    /* A piece is large enough to make system calls rare, and fits a core's own cache. */
    PIECE_BYTES = 256 * 1024,
};

struct piece {
    uint8_t *data;
    size_t length;
    uint64_t offset; /* the bytes before it */
    bool is_last;    /* only the last may be short, and only the first empty */

    /* `work` leaves here what is to be written. It starts as the data itself. */
    const uint8_t *result;
    size_t result_length;
    /* If `work` or `review` sets this, the command fails with it once the result is written. */
    char fault[160];

    void *memory; /* that holds `data` */
};

struct pieces {
    struct input *input;
    struct output *output; /* or NULL */
    size_t size, reserve;  /* as for input_read_piece() */
    size_t room;           /* in `data`, for the piece and whatever `work` adds */
    uint64_t offset;       /* of the first piece */
    size_t threads;
    bool works_in_order;
    void *job;
    void (*work)(void *job, struct piece *piece, size_t thread);
    /* If there is one, it sees the pieces in order, each just before it is written. */
    void (*review)(void *job, struct piece *piece);
};

/* Stops early if the input fails, which the caller must check. */
void pieces_run(const struct pieces *pieces);
