/* Judges trials. A harm is worded to follow "this would", and is NULL if there is none. */
#pragma once

#include "command/setup/config.h"
#include "command/setup/trial.h"

/* How programs start with one configuration. */
struct startups {
    struct trial usual;
    bool has_node; /* only if Node has a start-up section of its own */
    struct trial node;
};

/* user_config is the file without a block. It decides whether Node needs a trial. */
struct startups startups_try(const char *text, const CONF *user_config);

/*
 * What a block does to the rest of the file. Every configuration module that ran must still run,
 * TLS must offer the same, and each algorithm must come from the same provider.
 */
const char *harm_of_block(const struct startups *without, const struct startups *with);

/*
 * The line that makes random numbers depend on Seine, or NULL. A line may name Seine only to
 * prefer or exclude it, so OpenSSL must also fail without Seine.
 */
const char *line_that_needs_seine(const CONF *config, const struct startups *without_seine);

/* Asks less, since taking out a block that did harm changes those things back. */
const char *harm_of_removal(const struct startups *with, const struct startups *without);
