/* When it is safe to change OpenSSL's process-wide tables. */
#pragma once

#include <stdbool.h>

/*
 * Entering the names makes OpenSSL load its default configuration if it has not finished doing so.
 * From within a configuration of the default library context, that is only sometimes harmless.
 */
bool default_context_allows_entering_now(void);
