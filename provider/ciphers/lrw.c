/* LRW. The key is the cipher's and then the tweak key, and the IV is the first block's index. */
#include "impl/modes/lrw.h"

#include "provider/ciphers/blockwise.h"

struct lrw_state {
    struct blockwise blockwise;
    _Alignas(16) struct lrw lrw;
};

static struct lrw *lrw_of(const struct cipher *cipher)
{
    return &((struct lrw_state *)cipher->state)->lrw;
}

static void process(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    lrw_crypt(lrw_of(cipher), &cipher->keys[0], cipher->encrypting, stream_of(cipher)->iv, out, in,
              length / LRW_BLOCK);
}

static void set_defaults(struct cipher *cipher)
{
    blockwise_of(cipher)->process = process;
    blockwise_of(cipher)->ignores_padding = true;
}

static int set_key(struct cipher *cipher, const uint8_t *key)
{
    const size_t length = cipher->key_length - LRW_BLOCK;

    lrw_set_key(lrw_of(cipher), key + length);
    return cipher_expand_key(cipher, 0, key, length);
}

/* OpenSSL has no number for this mode, so it reports 0. */
const struct mode lrw_mode = {
    BLOCKWISE_MODE,
    .traits = SEINE_TRAIT_WHOLE_BLOCKS | SEINE_TRAIT_SECTORS | SEINE_TRAIT_IV_COUNTS_BLOCKS,
    .state_size = sizeof(struct lrw_state),
    .set_defaults = set_defaults,
    .set_key = set_key,
};
