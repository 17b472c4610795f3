/* GCM, with an IV of any length. After its finish, only a start may follow. */
#define LOOP_1_OF_gcm_crypt                                                                        \
    CHANGES(done, gcm->buffered, mask.count, COUNTS_OF_CTR(gcm->ctr))                              \
    KEEPS(done < 2 * TOO_LONG && gcm->buffered <= GCM_GATHERED)                                    \
    KEEPS(mask.count <= 1 && CTR_IS_SOUND(gcm->ctr)) SHRINKS(2 * TOO_LONG - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/ctr.h"
#include "tests/proofs/model/ghash.h"

#include "impl/modes/gcm.c"

static struct gcm gcm;
ARRAYS_OF(gcm,
          ARRAY(gcm.ctr.stream.iv) | ARRAY(gcm.tag_mask) | ARRAY(gcm.hash) | ARRAY(gcm.buffer));
FAULT("pad_buffer", "-gcm->buffered % GCM_BLOCK", "GCM_BLOCK - gcm->buffered % GCM_BLOCK");

/* gcm_buffer.c proves this. */
void instead_of_hash_bytes(struct gcm *gcm, const uint8_t *data, size_t length)
{
    REQUIRE(data && gcm->buffered <= GCM_GATHERED);
    touches(data, length);
    gcm->buffered = any_up_to(GCM_GATHERED);
}

int main(void)
{
    static const struct ghash_kernel kernel = {.absorb = ghash_absorb};
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);
    const bool is_running = gcm.buffered <= GCM_GATHERED;

    use_16_byte_blocks();
    ASSUME(CTR_IS_SOUND(gcm.ctr));
    gcm.hash_key.kernel = &kernel;
    gcm_set_key(&gcm, NULL, &kernel);
    if (!is_running || nondet_bool())
        gcm_start(&gcm, in, length);
    else if (nondet_bool())
        gcm_authenticate(&gcm, in, length);
    else
        gcm_crypt(&gcm, NULL, nondet_bool(), out, in, length);
    REQUIRE(gcm.buffered <= GCM_GATHERED);
    gcm.buffered = any_up_to(GCM_GATHERED);
    gcm_finish(&gcm, NULL, any_bytes(GCM_BLOCK));
    REQUIRE(CTR_IS_SOUND(gcm.ctr));
    POSSIBLE(length > UINT32_MAX);
}
