/*
 * A file that is read once, in order. Any change to a regular file meanwhile is an error, since
 * what was read may then be no state that the file ever had.
 */
#pragma once

#include "command/common/progress.h"
#include "os/child.h"
#include "os/file.h"

enum {
    MAX_RESERVE = 128,
    /* These errors stand beside errno's. */
    INPUT_SHRANK = -1,
    INPUT_CHANGED = -2,
    INPUT_HAS_WRITER = -3,
    INPUT_TOO_SHORT = -4,
    INPUT_COMMAND_FAILED = -5,
};

struct input {
    const char *name; /* for messages */
    int file;
    bool is_standard_input, is_command, ended;
    int error;               /* once set, reads give nothing */
    struct os_ending ending; /* of a command */
    struct os_facts facts;   /* from before the first read */

    uint64_t position; /* of the next read; in a pipe, the bytes so far */
    uint64_t expected; /* the bytes still to come, or UNKNOWN_SIZE */
    uint64_t allowed;  /* the most that may still be read */
    bool needs_all_allowed;
    size_t salvage_unit;
    uint64_t salvage_origin;

    uint8_t ahead[MAX_RESERVE + 1];
    size_t ahead_length;

    uint8_t *peeked;
    size_t peeked_length, peeked_left; /* so many at the end are still to be given again */
};

/* "-" is standard input. On failure `error` is set, and there is nothing to close. */
bool input_try_open(struct input *input, const char *path);
bool input_try_open_found(struct input *input, const char *path);
void input_open(struct input *input, const char *path);
/* Reads a command's output. The end comes only once it has exited with 0. */
void input_run(struct input *input, char *const argv[], const char *secret_path);
void input_close(struct input *input);

void input_skip(struct input *input, uint64_t bytes);
/* Makes the input end after `bytes`, if it does not end sooner. */
void input_stop_after(struct input *input, uint64_t bytes);
/* Makes the input end after `bytes`, and makes a sooner end an error. */
void input_limit(struct input *input, uint64_t bytes);
/* From here a file or disk is read in these units, and one that cannot be read gives zeros. */
void input_salvage(struct input *input, size_t unit);

/*
 * Gives what has arrived, which is nothing only at the end or on an error. Do not call it after
 * input_read_piece(), since it would pass over the bytes that that call has read ahead.
 */
size_t input_read_some(struct input *input, uint8_t *buffer, size_t size);

/* Gives fewer than `size` bytes only at the end, or on an error. */
size_t input_read(struct input *input, uint8_t *buffer, size_t size);

/*
 * Reads `size` bytes if more than `reserve` follow them. Otherwise it reads all the rest, and sets
 * `is_last`. So the buffer needs room for `size + reserve`.
 */
size_t input_read_piece(struct input *input, uint8_t *buffer, size_t size, size_t reserve,
                        bool *is_last);

/*
 * Returns up to `size` of the next bytes, which later reads give again. They last until the input
 * is closed. Call this at most once, and before input_read_piece().
 */
uint8_t *input_peek(struct input *input, size_t size, size_t *length);

bool input_is_piped(const struct input *input);
/* Whether a pipe ended with no bytes, as when the program that feeds it fails at once. */
bool input_was_empty_pipe(const struct input *input);

const char *input_error_text(int error);
/* Fails if `error` is set. */
void input_check(const struct input *input);

/* Describes what a path leads to, where "-" is standard input. */
bool look_at_input(const char *path, struct os_facts *facts);
