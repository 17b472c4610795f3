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

/* The file that holds the secret, or NULL. */
const char *source_file(const struct source *source);

/* Refuses more than one of the options. */
void source_check(const struct source *source);

/*
 * Returns no secret if it is to be typed, which can wait until nothing else could be refused.
 * `input` may be NULL.
 */
struct bytes source_read(const struct source *source, const char *input);
