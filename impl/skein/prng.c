#include "impl/skein/prng.h"

#include "impl/skein/output.h"
#include "impl/skein/skein.h"

/* The first block of output from `chain` is the next state, and the rest goes to the caller. */
static void advance(struct skein_chain *state, const struct skein_plan *plan,
                    const struct skein_chain *chain, uint8_t *out, size_t length)
{
    struct skein_output output;
    uint8_t next[SKEIN_MAX_BYTES];

    skein_output_start(&output, chain);
    skein_output_read(&output, plan, next, NULL, plan->size);
    skein_output_read(&output, plan, out, NULL, length);
    skein_chain_from_bytes(state, next, plan->size);
    wipe(&output, sizeof output);
    wipe(next, sizeof next);
}

void skein_prng_reseed(struct skein_chain *state, const struct skein_plan *plan,
                       const uint8_t *seed, size_t length)
{
    struct skein_chain start = {0};
    struct ubi message;
    uint8_t old[SKEIN_MAX_BYTES];

    skein_configure(&start, plan, 8 * plan->size, (struct skein_shape){0});
    skein_chain_to_bytes(old, state, plan->size);
    ubi_start(&message, &start, ubi_flags(UBI_MESSAGE, 0), 0);
    ubi_update(&message, plan, old, plan->size);
    ubi_update(&message, plan, seed, length);
    ubi_finish(&message, plan, 0);
    advance(state, plan, &message.chain, NULL, 0);
    wipe(&message, sizeof message);
    wipe(old, sizeof old);
}

void skein_prng_generate(struct skein_chain *state, const struct skein_plan *plan, uint8_t *out,
                         size_t length)
{
    advance(state, plan, state, out, length);
}
