/* The part of a file's text that is wanted, which by default is all of it. */
#pragma once

#include "command/sealed/ciphers.h"

/*
 * Moves an input from the end of the header to the first chunk that is needed, and makes it stop
 * after the last. Returns the bytes passed over. Fails if the range is known to start past the end
 * or, unless the input is being salvaged, to reach past it.
 */
uint64_t range_approach(struct range range, struct input *input);

/* Whether the range goes on past a chunk that is the file's last. */
bool range_overshoots(struct range range, struct chunk chunk);
