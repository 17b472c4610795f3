/* The Skein PRNG (section 4.9). The state starts as zeros, and is reseeded before any output. */
#pragma once

#include "impl/skein/ubi.h"

/* state = Skein(state || seed). */
void skein_prng_reseed(struct skein_chain *state, const struct skein_plan *plan,
                       const uint8_t *seed, size_t length);

/* Replaces the state as well, so that nothing left can reproduce the output. */
void skein_prng_generate(struct skein_chain *state, const struct skein_plan *plan, uint8_t *out,
                         size_t length);
