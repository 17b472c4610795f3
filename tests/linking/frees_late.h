#pragma once

#include <stdbool.h>

/* `how` is "built-in", "module" or "algorithm". */
bool use_seine(const char *how);
