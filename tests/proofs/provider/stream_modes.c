/* CFB, OFB and their 8-bit kinds, whose position a caller may set. */
#include "tests/proofs/model/cipher.h"
#include "tests/proofs/model/states.h"

#include "provider/ciphers/chaining.c"
#include "provider/ciphers/stream_modes.c"

CONTEXT_WITH(struct stream);
ARRAYS_OF(context, ARRAY(context.state.iv) | ARRAY(context.cipher.iv));
FAULT("set_feedback_position", "- 1", "");

/* impl/cfb.c, ofb.c and feedback8.c prove these. */
#define STAND_IN(name)                                                                             \
    void name(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,       \
              size_t length)                                                                       \
    {                                                                                              \
        transforms(out, in, length);                                                               \
    }
STAND_IN(cfb_encrypt)
STAND_IN(cfb_decrypt)
STAND_IN(cfb8_encrypt)
STAND_IN(cfb8_decrypt)
STAND_IN(ofb_crypt)
STAND_IN(ofb8_crypt)

static bool call(const struct mode *mode)
{
    use_mode(&context.cipher, &context.state, mode, any_up_to(BLOCK));
    return make_any_call(&context.cipher);
}

int main(void)
{
    use_any_block_size();
    ASSUME(STREAM_IS_SOUND(context.state));
    const bool gave_text = nondet_bool()   ? call(&cfb_mode)
                           : nondet_bool() ? call(&ofb_mode)
                           : nondet_bool() ? call(&cfb8_mode)
                                           : call(&ofb8_mode);
    REQUIRE(STREAM_IS_SOUND(context.state));
    POSSIBLE(gave_text);
}
