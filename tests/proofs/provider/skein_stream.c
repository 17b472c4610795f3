/* Skein's stream cipher, whose position a caller may set. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/skein_stream.c"

CONTEXT_WITH(struct skein_stream_state);
ARRAYS_OF(context, ARRAY(context.cipher.iv));
FAULT("update", "SKEIN_MAX_OUTPUT - state->offset", "SKEIN_MAX_OUTPUT");

int skein_job_check_early(const struct skein_job *job, const char *what)
{
    return nondet_bool();
}

void skein_job_open_stream(struct skein_job *job, const uint8_t *nonce, size_t length)
{
    touches(nonce, length);
}

/* impl/skein_output.c proves these two. */

void skein_output_seek(struct skein_output *output, const struct skein_plan *plan,
                       uint64_t position)
{
}

void skein_output_read(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                       const uint8_t *mask, size_t length)
{
    transforms(out, mask, length);
}

int main(void)
{
    use_any_block_size();
    use_mode(&context.cipher, &context.state, &skein_stream_mode, any_up_to(BLOCK));
    ASSUME(context.state.offset <= SKEIN_MAX_OUTPUT);
    if (nondet_bool())
        set_offset(&context.cipher, any_param());
    else
        POSSIBLE(pass_any_text(&context.cipher) && written > UINT32_MAX);
    REQUIRE(context.state.offset <= SKEIN_MAX_OUTPUT);
}
