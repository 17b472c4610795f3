/*
 * Entering the names makes OpenSSL load its default configuration if it has not finished doing so.
 * From within a configuration of the default library context, that is only sometimes harmless.
 */
#pragma once

#include <stdbool.h>

bool default_context_allows_entering_now(void);
