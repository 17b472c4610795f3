/* OCB, which holds a partial block back if it is narrow. */
#include "tests/proofs/model/aead.h"

#include "provider/ciphers/ocb.c"

CONTEXT_WITH(struct ocb_state);
ARRAYS_OF(context, TAG_AND_IV | ARRAY(context.state.pending.bytes));
FAULT("finish", "check_room(cipher, buffers, state->pending.length)",
      "check_room(cipher, buffers, 0)");

/* impl/ocb_aad.c, ocb_text.c and ocb_ends.c prove these six. */

void ocb_set_key(struct ocb *ocb, struct block_key *key)
{
}

void ocb_start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce, size_t length,
               size_t tag_length)
{
    REQUIRE(length <= ocb_max_nonce(BLOCK));
    touches(nonce, length);
}

void ocb_authenticate(struct ocb *ocb, struct block_key *key, const uint8_t *data, size_t length)
{
    touches(data, length);
}

void ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    transforms(out, in, length);
}

void ocb_encrypt_ahead(struct ocb *ocb, struct block_key *key, uint8_t *out, const uint8_t *in,
                       size_t length, const uint8_t *rest, size_t rest_length)
{
    REQUIRE(BLOCK == OCB_NARROW_BLOCK && (length & (BLOCK - 1)) == 0 && rest_length < BLOCK);
    transforms(out, in, length);
    touches(rest, rest_length);
}

void ocb_finish(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                const uint8_t *in, size_t length, uint8_t *tag)
{
    REQUIRE(length < BLOCK);
    transforms(out, in, length);
    touches(tag, BLOCK);
}

static bool call(const struct mode *mode, unsigned bits, size_t most_pending)
{
    block_bits = bits;
    use_mode(&context.cipher, &context.state, mode, 12);
    context.state.pending.length = any_up_to(most_pending);
    const bool gave_text = make_any_aead_call(&context.cipher);
    REQUIRE(context.state.pending.length <= most_pending);
    return gave_text;
}

int main(void)
{
    if (nondet_bool())
        POSSIBLE(call(&ocb_mode, 4, OCB_NARROW_BLOCK - 1) && written > buffers.length);
    else
        POSSIBLE(call(&wide_ocb_mode, 6, 0));
}
