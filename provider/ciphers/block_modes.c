/* ECB and CBC. */
#include <openssl/evp.h>

#include "impl/modes/cbc.h"
#include "provider/ciphers/blockwise.h"

static void process_ecb(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    struct block_key *key = &cipher->keys[0];
    (cipher->encrypting ? block_encrypt : block_decrypt)(key, out, in, NULL,
                                                         whole_blocks(key, length));
}

static void process_cbc(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    struct block_key *key = &cipher->keys[0];
    (cipher->encrypting ? cbc_encrypt : cbc_decrypt)(key, stream_of(cipher)->iv, out, in,
                                                     whole_blocks(key, length));
}

static void set_up_ecb(struct cipher *cipher)
{
    blockwise_of(cipher)->process = process_ecb;
}

static void set_up_cbc(struct cipher *cipher)
{
    blockwise_of(cipher)->process = process_cbc;
}

const struct mode ecb_mode = {
    BLOCKWISE_MODE,
    .evp_mode = EVP_CIPH_ECB_MODE,
    .traits = SEINE_TRAIT_WHOLE_BLOCKS | SEINE_TRAIT_PADS,
    .state_size = sizeof(struct blockwise),
    .set_defaults = set_up_ecb,
};

const struct mode cbc_mode = {
    BLOCKWISE_MODE,
    .evp_mode = EVP_CIPH_CBC_MODE,
    .traits = SEINE_TRAIT_WHOLE_BLOCKS | SEINE_TRAIT_PADS | SEINE_TRAIT_SECTORS,
    .leaks_on_collision = true,
    .state_size = sizeof(struct blockwise),
    .set_defaults = set_up_cbc,
    .check_iv_length = chaining_check_iv_length,
};
