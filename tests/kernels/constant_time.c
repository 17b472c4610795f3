/*
 * Runs every mode and all of Skein with keys and data marked as undefined, so that valgrind or
 * MemorySanitizer reports any branch or address that depends on them.
 *
 * With SEINE_CONSTANT_TIME=0 it takes Twofish's table path instead. That is the control: the
 * checker must then complain.
 */
#include <stdio.h>
#include <stdlib.h>

#include "impl/modes/cbc.h"
#include "impl/modes/ccm.h"
#include "impl/modes/eax.h"
#include "impl/modes/gcm.h"
#include "impl/modes/gcm_siv.h"
#include "impl/modes/lrw.h"
#include "impl/modes/ocb.h"
#include "impl/modes/padding.h"
#include "impl/modes/siv.h"
#include "impl/modes/wrap.h"
#include "impl/modes/xts.h"
#include "impl/skein/output.h"
#include "impl/skein/prng.h"
#include "impl/skein/tree.h"
#include "impl/twofish/twofish.h"
#include "library/layer/padding.h"
#include "tests/kernels/level.h"

#if defined(SEINE_MEMORY_SANITIZER)
#include <sanitizer/msan_interface.h>
#else
#include <valgrind/memcheck.h>
#endif

enum {
    TEXT_BYTES = 4 * MAX_BATCH_BYTES
};

static uint8_t secret[MAX_BLOCK_BYTES], text[TEXT_BYTES], tag[MAX_BLOCK_BYTES];
static const uint8_t nonce[MAX_BLOCK_BYTES];
static volatile size_t verdict;

static void mark_secret(void *memory, size_t length)
{
#if defined(SEINE_MEMORY_SANITIZER)
    __msan_poison(memory, length);
#else
    (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, length);
#endif
}

/* A checker that lost track of the secrets on the way would find nothing, and prove nothing. */
static void require_still_secret(const uint8_t *memory)
{
#if defined(SEINE_MEMORY_SANITIZER)
    const bool is_secret = __msan_test_shadow(memory, 1) == 0;
#else
    uint8_t undefined_bits = 0;
    const bool is_secret = VALGRIND_GET_VBITS(memory, &undefined_bits, 1) == 1 && undefined_bits;
#endif
    if (!is_secret) {
        (void)fputs("the checker is not tracking the secrets\n", stderr);
        exit(3);
    }
}

static void run_modes_of_any_block(struct block_key *key, size_t length)
{
    static stream_function *const streams[] = {cfb_encrypt, cfb_decrypt, ofb_crypt};
    static stream_function *const slow_streams[] = {cfb8_encrypt, cfb8_decrypt, ofb8_crypt};
    const size_t blocks = whole_blocks(key, length);
    struct stream stream = {0};
    struct ctr ctr = {0};
    struct eax eax = {0};

    block_encrypt(key, text, text, NULL, blocks);
    block_decrypt(key, text, text, NULL, blocks);
    memcpy(stream.iv, secret, sizeof secret);
    cbc_encrypt(key, stream.iv, text, text, blocks);
    cbc_decrypt(key, stream.iv, text, text, blocks);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        stream.used = 0;
        streams[i](key, &stream, text, text, length);
    }
    for (size_t i = 0; i < COUNT_OF(slow_streams); i++)
        slow_streams[i](key, &stream, text, text, 5);
    memcpy(ctr.stream.iv, secret, sizeof secret);
    ctr_crypt(key, &ctr, text, text, length, NULL);
    for (size_t i = 0; i < 4; i++)
        ctr_crypt(key, &ctr, text, text, 21, NULL);

    eax_set_key(&eax, key);
    eax_start(&eax, key, nonce, 12);
    eax_authenticate(&eax, key, text, 21);
    eax_crypt(&eax, key, length % 2, text, text, length);
    eax_finish(&eax, key, tag);
    require_still_secret(tag);
}

static void run_ocb(struct block_key *key, bool encrypting, size_t length)
{
    static struct ocb ocb;
    const size_t whole = length - length % block_size(key);

    ocb_set_key(&ocb, key);
    ocb_start(&ocb, key, nonce, 12, 16);
    ocb_authenticate(&ocb, key, text, 137);
    if (encrypting && block_size(key) == OCB_NARROW_BLOCK)
        ocb_encrypt_ahead(&ocb, key, text, text, whole, text + whole, length - whole);
    else
        ocb_crypt(&ocb, key, encrypting, text, text, whole);
    ocb_finish(&ocb, key, encrypting, text + whole, text + whole, length - whole, tag);
    require_still_secret(tag);
}

/* The tag, and so the counter, counts as a secret. */
static void run_gcm_siv(struct block_key *key, const struct plans *plans, bool encrypting,
                        size_t length)
{
    static struct gcm_siv siv;
    struct gcm_siv_keys keys;

    gcm_siv_derive(&keys, key, 32, nonce);
    gcm_siv_start(&siv, plans->ghash, &keys, nonce);
    gcm_siv_authenticate(&siv, text, 21);
    if (encrypting)
        gcm_siv_encrypt(&siv, key, text, text, length, tag);
    else
        gcm_siv_decrypt(&siv, key, text, text, length, secret, tag);
    require_still_secret(tag);
}

static void run_lrw(struct block_key *key, bool encrypting, size_t length)
{
    static struct lrw lrw;
    uint8_t index[LRW_BLOCK];

    memset(index, 0xff, sizeof index);
    lrw_set_key(&lrw, secret);
    lrw_crypt(&lrw, key, encrypting, index, text, text, length / LRW_BLOCK);
}

static void run_wrap(struct block_key *key, bool encrypting)
{
    if (encrypting) {
        wrap(key, wrap_rfc_iv, text, text, 16);
        wrap_padded(key, wrap_pad_rfc_iv, text, text, 5);
        wrap_padded(key, wrap_pad_rfc_iv, text, text, 13);
    } else {
        verdict = unwrap(key, wrap_rfc_iv, text, text, 24) +
                  unwrap_padded(key, wrap_pad_rfc_iv, text, text, 16) +
                  unwrap_padded(key, wrap_pad_rfc_iv, text, text, 24);
    }
}

static void run_modes_of_16_bytes(struct block_key *key, const struct plans *plans, bool encrypting,
                                  size_t length)
{
    static struct gcm gcm;
    struct ccm ccm = {0};
    struct siv siv = {0};

    (encrypting ? cts_encrypt : cts_decrypt)(key, CTS_CS3, tag, text, text, length);
    xts_crypt(key, key, encrypting, nonce, text, text, length);

    /* An IV of another length than 12 makes the counter a secret too. */
    gcm_set_key(&gcm, key, plans->ghash);
    gcm_start(&gcm, nonce, encrypting ? 12 : 17);
    gcm_authenticate(&gcm, text, 21);
    gcm_crypt(&gcm, key, encrypting, text, text, length);
    gcm_finish(&gcm, key, tag);
    require_still_secret(tag);

    run_ocb(key, encrypting, length);
    run_gcm_siv(key, plans, encrypting, length);
    run_lrw(key, encrypting, length);
    run_wrap(key, encrypting);

    ccm_start(&ccm, key, &(struct ccm_header){nonce, text, 12, 21, length, 16});
    ccm_crypt(&ccm, key, encrypting, text, text, length, tag);

    siv_start(&siv, key);
    siv_authenticate(&siv, key, text, 21);
    if (encrypting)
        siv_encrypt(&siv, key, key, text, text, length, tag);
    else
        siv_decrypt(&siv, key, key, text, text, length, secret, tag);
    verdict = secrets_equal(tag, secret, 16) + padding_length(text, 16) + padding_length(text, 8) +
              padding_found(PADDING_ZERO, text, 16);
}

static void run_cipher(const struct plans *plans, enum block_cipher_id id, size_t key_length)
{
    static struct block_key key;
    const struct block_plan *plan = &plans->ciphers[id];
    const size_t size = plan->cipher->block_size;

    if (id == TWOFISH && key_length == 24) {
        struct twofish_family family;
        twofish_family_init(&family, &key, plan, secret);
        twofish_family_set_key(&family, &key, plan, secret, key_length);
    } else {
        block_set_key(&key, plan, secret, key_length);
    }
    if (size > 16)
        threefish_set_tweak(&key, secret);

    /* For each kernel: whole batches, then a padded one and a partial block. */
    for (size_t i = 0; i < plan->count; i++) {
        const size_t length =
            (2 * plan->kernels[i]->batch + (plan->kernels[i]->batch < 4 ? 1 : -1)) * size + 3;
        run_modes_of_any_block(&key, length);
        for (int encrypting = 0; size == 16 && encrypting <= 1; encrypting++)
            run_modes_of_16_bytes(&key, plans, encrypting, length);
        for (int encrypting = 0; size == OCB_WIDE_BLOCK && encrypting <= 1; encrypting++)
            run_ocb(&key, encrypting, length);
    }
}

static void run_skein(const struct skein_plan *plan)
{
    const struct skein_shape shape = {1, 1, 3};
    struct skein_tree *tree = malloc(skein_tree_size(plan, shape));
    struct skein_chain chain;
    struct skein_output output;

    skein_key(&chain, plan, secret, sizeof secret);
    skein_configure(&chain, plan, SKEIN_ENDLESS, shape);
    skein_add_argument(&chain, plan, UBI_NONCE, text, 300);
    skein_tree_start(tree, plan, shape, &chain);
    skein_tree_update(tree, text, sizeof text - 5, NULL);
    skein_tree_finish(tree, &chain, 3);
    free(tree);
    skein_output_start(&output, &chain);
    skein_output_read(&output, plan, text, text, sizeof text - 5);
    skein_prng_reseed(&chain, plan, secret, 48);
    skein_prng_generate(&chain, plan, text, sizeof text);
    require_still_secret(text);
}

int main(int argc, char **argv)
{
    const char *setting = getenv("SEINE_CONSTANT_TIME");
    struct plans plans;
    char kernels[256];

    if (!level_choose(argc, argv))
        return 2;
    for (size_t i = 0; twofish.kernels[i]; i++)
        level_runs(twofish.kernels[i]->needs);
    plans_init(&plans, level_features, !setting || strcmp(setting, "0") != 0);
#if defined(SEINE_MEMORY_SANITIZER)
    /* It cannot follow secrets through assembly, which valgrind covers. */
    for (size_t i = 0; i < SKEIN_SIZES; i++)
        plans.skein[i].serial = &skein_portable[i];
#endif
    plans_describe(&plans, kernels, sizeof kernels);
    puts(kernels);

    mark_secret(secret, sizeof secret);
    mark_secret(text, sizeof text);
    for (size_t length = 16; length <= 32; length += 8)
        run_cipher(&plans, TWOFISH, length);
    run_cipher(&plans, TWINE, 10);
    run_cipher(&plans, TWINE, 16);
    for (size_t i = 0; i < SKEIN_SIZES; i++) {
        run_cipher(&plans, THREEFISH_256 + i, (size_t)32 << i);
        run_skein(&plans.skein[i]);
    }
    return level_verdict(0);
}
