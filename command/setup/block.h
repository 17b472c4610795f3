/*
 * The marked block of lines that turns Seine on. No line outside it is ever edited.
 *
 * It adds a step to start-up, providers.seine, with a list of providers of its own. So the
 * administrator's list can change, or go, without hiding Seine, being hidden by it, or losing the
 * default provider. Steps run in the order of their lines, so the block's place matters.
 */
#pragma once

#include "command/setup/config.h"
#include "command/setup/file.h"

#define BLOCK_SETTINGS_SECTION "seine_provider"

/* A file, and the same text divided by who wrote it. */
struct divided_file {
    const char *whole_text;
    const char *user_text;
    const char *block; /* both parts, if it has two; empty if there is none */
    size_t place;      /* where in user_text the block is, or would best go */
};

struct block_plan {
    size_t place;
    /*
     * Puts the lines that keep the default provider on in a second part, at the end of the file.
     * There they do not move it ahead of the administrator's providers.
     */
    bool defers_default;
    const char *module; /* NULL if OpenSSL needs no path */
    bool adds_legacy_names;
};

struct divided_file block_find(const struct file *file);
const char *block_removed_from(const char *text);

/* The file with a block that suits the rest of it. It keeps the settings of the present block. */
struct divided_file block_insert(const struct divided_file *present, const CONF *user_config,
                                 const struct block_plan *plan);

/* Refuses if the block decides anything but that Seine is on, and its settings. */
void block_require_self_contained(const CONF *whole, const CONF *user_config);

/* The same as a reason, or NULL. A new block must also override none of the user's settings. */
const char *block_problem_in_new(const CONF *whole, const CONF *user_config);
