/* What a configuration makes OpenSSL do when a program starts. */
#ifndef SEINE_SETUP_STARTUP_H
#define SEINE_SETUP_STARTUP_H

#include "setup/config.h"

/* The keys that name a start-up section: openssl_conf, and Node's own. Ends with NULL. */
extern const char *const startup_keys[];

const char *startup_section(const CONF *config, const char *key);

/* Refuses a configuration in which one of those keys names no section. */
void startup_require_sections(const CONF *config);

/* The section with Seine's settings, if start-up by this key reaches one. */
const char *startup_seine_section(const CONF *config, const char *key);
bool startup_names_seine(const CONF *config);

/* Each returns the line at fault, or NULL. */
const char *startup_fips_demand(const CONF *config);
const char *startup_random_from_seine(const CONF *config);

#endif
