/* Where the module is, and what is wrong with it. */
#pragma once

#include "command/setup/config.h"

/* The installed module's path if the configuration has to name it, or NULL. */
const char *module_path_to_name(void);

/*
 * Why the module that this section asks for does not load. OpenSSL itself does not say.
 * startup_error is what stopped the configuration short, or NULL.
 */
const char *module_problem(const CONF *config, const char *section, const char *startup_error);
