/* Where a secret comes from: one of three options, or else the terminal. */
#pragma once

#include "command/common/bytes.h"

enum {
    MIN_KEY_FILE = 32,
};

struct source {
    const char *key_file, *password_file, *variable;
    const char *prefix; /* of its options' names: "--" or "--new-" */
};

/* Returns the file that holds the secret, or NULL. */
const char *source_file(const struct source *source);

/* Refuses more than one of the options. */
void source_check(const struct source *source);

/*
 * A password that is to be typed is not asked for yet, and the result then has no data. `input` is
 * the path that the command reads, or NULL.
 */
struct bytes source_read(const struct source *source, const char *input);

/* Two sources may name one variable, or one descriptor that gives the secrets in turn. */
void source_read_both(const struct source *first, const struct source *second, const char *input,
                      struct bytes *first_secret, struct bytes *second_secret);

/* Refuses a secret that may still open an old file, but is not fit for a new one. */
void source_check_new(const struct source *source, const struct bytes *secret);
