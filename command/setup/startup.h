/* What a configuration makes OpenSSL do when a program starts. */
#pragma once

#include "command/setup/config.h"

#define STARTUP_KEY "openssl_conf"
#define STARTUP_KEY_OF_NODE "nodejs_conf"

/* The two keys above, each of which names a start-up section. Ends with NULL. */
extern const char *const startup_keys[];

const char *startup_section(const CONF *config, const char *key);

/* Whether Node starts from a section that other programs do not. */
bool startup_is_separate_for_node(const CONF *config);

/* Refuses a configuration in which one of those keys names no section. */
void startup_require_sections(const CONF *config);

/* Whether a provider's section turns it on. Older OpenSSL takes even "activate = 0" for on. */
bool startup_activates(const CONF *config, const char *section);

/* The section with Seine's settings, if start-up by this key reaches one. */
const char *startup_seine_section(const CONF *config, const char *key);
bool startup_names_seine(const CONF *config);
bool startup_activates_seine(const CONF *config);
bool startup_asks_for_legacy_names(const CONF *config);

/* Prints a note if the configuration turns constant time off, for Node or for other programs. */
void startup_note_tables(const CONF *config);

/* Each returns the line at fault, or NULL. */
const char *startup_fips_demand(const CONF *config);
const char *startup_random_from_seine(const CONF *config);
