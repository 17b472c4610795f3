/* A file that is read once, from start to end. It is never mapped, so shrinking is only an error.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#include "command/common/progress.h"

enum {
    MAX_RESERVE = 128,
    /* Errors beside errno's. */
    INPUT_SHRANK = -1,
    INPUT_TOO_SHORT = -2,
};

struct input {
    const char *name; /* for messages */
    int file;
    bool is_standard_input, ended;
    int error; /* once set, reads give nothing */
    struct stat status;
    uint64_t expected; /* the bytes still to come, or UNKNOWN_SIZE */
    bool is_limited;   /* whether to stop after those */
    uint8_t ahead[MAX_RESERVE + 1];
    size_t ahead_length;
};

/* "-" is standard input. On failure `error` is set, and there is nothing to close. */
bool input_try_open(struct input *input, const char *path);
void input_open(struct input *input, const char *path);
void input_close(struct input *input);

void input_skip(struct input *input, uint64_t bytes);
/* Makes the input end after `bytes`. It is an error if it ends sooner. */
void input_limit(struct input *input, uint64_t bytes);

/* Gives fewer than `size` bytes only at the end, or on an error. */
size_t input_read(struct input *input, uint8_t *buffer, size_t size);

/*
 * Reads `size` bytes if more than `reserve` follow them. Otherwise it reads all the rest, and sets
 * `is_last`. So the buffer needs room for `size + reserve`.
 */
size_t input_read_piece(struct input *input, uint8_t *buffer, size_t size, size_t reserve,
                        bool *is_last);

const char *input_error_text(int error);
/* Fails if `error` is set. */
void input_check(const struct input *input);

bool is_same_file(const struct stat *a, const struct stat *b);
/* Like stat, but "-" is standard input. */
bool look_at_input(const char *path, struct stat *status);
