/*
 * The marked block of lines that turns Seine on. No line outside it is ever edited.
 *
 * It goes at the top of the file, where a later line wins over it, and it adds a list of providers
 * of its own, under the key providers.seine. So the administrator's list can change, or go,
 * without hiding Seine, being hidden by it, or losing the default provider.
 */
#ifndef SEINE_SETUP_BLOCK_H
#define SEINE_SETUP_BLOCK_H

#include "setup/config.h"

#define BLOCK_SETTINGS_SECTION "seine_provider"

/* A file, cut around its block. Without one, block is empty and marks where it would go. */
struct parts {
    const char *before, *block, *after;
};

struct parts block_find(const char *text);

/* The whole file, with another block or with "" for none. */
const char *block_swap(const struct parts *parts, const char *block);

/*
 * The block that suits the rest of the file. It keeps the settings of the present block.
 * module is NULL if OpenSSL needs no path.
 */
const char *block_compose(const struct parts *parts, const CONF *rest, const char *module,
                          bool add_legacy_names);

/* Refuses if the block decides anything but that Seine is on, and its settings. */
void block_require_self_contained(const CONF *whole, const CONF *rest);

#endif
