/* The places in a file that give the block a different turn among the steps of start-up. */
#pragma once

#include <stddef.h>

#include "command/setup/config.h"

size_t place_at_top(const char *text);

/* Moves past the next line that adds a step, itself or by an include. False if none is left. */
bool place_after_next_step(size_t *place, const char *text, const CONF *config);
