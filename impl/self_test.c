/*
 * Each primitive's serial path must give a published answer. Every wider path must then agree
 * with the serial one, on a whole batch of distinct blocks.
 */
#include "impl/modes/xts.h"
#include "impl/plans.h"
#include "impl/skein/nodes.h"
#include "impl/skein/output.h"
#include "impl/skein/skein.h"

enum {
    ANSWER_BYTES = 8
};

/* The start of the encryption of a zero block under a zero key. */
static const struct {
    size_t key_length;
    uint8_t answer[ANSWER_BYTES];
} cipher_answers[BLOCK_CIPHERS] = {
    [TWOFISH] = {32, {0x57, 0xff, 0x73, 0x9d, 0x4d, 0xc9, 0x2c, 0x1b}},
    [TWINE] = {10, {0x73, 0x93, 0xc1, 0x33, 0xcd, 0xe3, 0xf8, 0xdb}},
    [THREEFISH_256] = {32, {0x84, 0xda, 0x2a, 0x1f, 0x8b, 0xea, 0xee, 0x94}},
    [THREEFISH_512] = {64, {0xb1, 0xa2, 0xbb, 0xc6, 0xef, 0x60, 0x25, 0xbc}},
    [THREEFISH_1024] = {128, {0xf0, 0x5c, 0x3d, 0x0a, 0x3d, 0x05, 0xb3, 0x04}},
};

/* The start of the full-width hash of the byte FF, from appendix C of the Skein paper. */
static const uint8_t skein_answers[SKEIN_SIZES][ANSWER_BYTES] = {
    {0x0b, 0x98, 0xdc, 0xd1, 0x98, 0xea, 0x0e, 0x50},
    {0x71, 0xb7, 0xbc, 0xe6, 0xfe, 0x64, 0x52, 0x22},
    {0xe6, 0x2c, 0x05, 0x80, 0x2e, 0xa0, 0x15, 0x24},
};

NEVER_INLINE void fill_distinct(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)(i % 251);
}

/* Whether the kernel's own loop gives what the serial one makes of the counters. */
static bool ctr_agrees(struct block_key *key, const struct block_kernel *kernel, const uint8_t *in,
                       uint8_t *bulk, uint8_t *single)
{
    const size_t size = block_size(key), length = kernel->batch * size;
    uint8_t counter[MAX_BLOCK_BYTES] = {0};

    kernel->ctr(&key->schedule, counter, bulk, in, kernel->batch);
    for (size_t at = 0; at < length; at += size, counter[size - 1]++)
        block_encrypt_one(key, single + at, counter);
    xor_bytes(single, single, in, length);
    return memcmp(bulk, single, length) == 0;
}

/* Whether the portable tweaks undo the kernel's own loop. */
static bool xts_agrees(struct block_key *key, const struct block_kernel *kernel, const uint8_t *in,
                       uint8_t *bulk, uint8_t *single)
{
    uint8_t tweak[XTS_BLOCK];

    memcpy(tweak, in + XTS_BLOCK, XTS_BLOCK);
    xts_write_tweaks(single, tweak, kernel->batch);
    memcpy(tweak, in + XTS_BLOCK, XTS_BLOCK);
    kernel->xts(&key->schedule, true, tweak, bulk, in, kernel->batch);
    xor_bytes(bulk, bulk, single, kernel->batch * XTS_BLOCK);
    kernel->decrypt(&key->schedule, bulk, bulk, single, kernel->batch);
    return memcmp(bulk, in, kernel->batch * XTS_BLOCK) == 0;
}

NEVER_INLINE bool kernel_agrees(struct block_key *key, const struct block_kernel *kernel)
{
    const size_t size = block_size(key), length = kernel->batch * size;
    uint8_t *in = STACK_BUFFER(3 * length), *bulk = in + length, *single = bulk + length;

    fill_distinct(in, length);
    for (size_t at = 0; at < length; at += size)
        block_encrypt_one(key, single + at, in + at);
    if (kernel->prepare)
        kernel->prepare(&key->schedule);
    kernel->encrypt(&key->schedule, bulk, in, NULL, kernel->batch);
    if (memcmp(bulk, single, length) != 0)
        return false;
    kernel->decrypt(&key->schedule, bulk, bulk, NULL, kernel->batch);
    return memcmp(bulk, in, length) == 0 &&
           (!kernel->ctr || ctr_agrees(key, kernel, in, bulk, single)) &&
           (!kernel->xts || xts_agrees(key, kernel, in, bulk, single));
}

/* This and its two siblings are not inlined, or their buffers would add up past the stack budget.
 */
NEVER_INLINE bool cipher_works(const struct block_plan *plan, size_t key_length,
                               const uint8_t *answer)
{
    uint8_t block[MAX_BLOCK_BYTES] = {0};
    struct block_key key = {0};

    block_set_key(&key, plan, block, key_length);
    block_encrypt_one(&key, block, block);
    bool works = memcmp(block, answer, ANSWER_BYTES) == 0;
    for (size_t i = 0; i < plan->count; i++)
        works = works && kernel_agrees(&key, plan->kernels[i]);
    return works;
}

/* Fills `out` with a batch of output blocks and then a batch of node hashes. */
static void run_skein(const struct skein_plan *plan, size_t lanes, uint8_t *out)
{
    uint8_t data[2 * SKEIN_BATCH_BYTES];
    struct skein_chain chain = {0};
    struct skein_output output;

    skein_configure(&chain, plan, 8 * plan->size, (struct skein_shape){0});
    ubi_absorb(&chain, plan, UBI_MESSAGE, (const uint8_t[]){0xff}, 1);
    skein_output_start(&output, &chain);
    skein_output_read(&output, plan, out, NULL, lanes * plan->size);

    fill_distinct(data, sizeof data);
    const struct skein_nodes nodes = {
        chain.words, ubi_flags(UBI_MESSAGE, 1), 0, data, 2 * plan->size, lanes};
    skein_hash_nodes(out + lanes * plan->size, plan, &nodes);
}

NEVER_INLINE bool skein_works(const struct skein_plan *plan,
                              const struct skein_lanes_kernel *kernel, const uint8_t *answer)
{
    const struct skein_plan serial_plan = {.size = plan->size, .serial = plan->serial};
    const size_t lanes = kernel ? kernel->lanes : 1;
    uint8_t serial[2 * SKEIN_BATCH_BYTES], parallel[2 * SKEIN_BATCH_BYTES];

    run_skein(&serial_plan, lanes, serial);
    run_skein(plan, lanes, parallel);
    return memcmp(serial, answer, ANSWER_BYTES) == 0 &&
           memcmp(serial, parallel, 2 * lanes * plan->size) == 0;
}

/* Whether one call on a whole group of blocks gives what calls on one block each give. */
static bool absorb_agrees(absorb_function *absorb, const struct ghash_key *key)
{
    uint8_t data[GHASH_POWERS * GHASH_BLOCK], bulk[GHASH_BLOCK] = {0}, single[GHASH_BLOCK] = {0};

    fill_distinct(data, sizeof data);
    absorb(key, bulk, data, GHASH_POWERS);
    for (size_t at = 0; at < sizeof data; at += GHASH_BLOCK)
        absorb(key, single, data + at, 1);
    return memcmp(bulk, single, GHASH_BLOCK) == 0;
}

NEVER_INLINE bool ghash_works(const struct ghash_kernel *kernel)
{
    /* Test case 2 of the GCM paper: H, then the ciphertext and lengths, then their hash. */
    static const uint8_t h[GHASH_BLOCK] = {0x66, 0xe9, 0x4b, 0xd4, 0xef, 0x8a, 0x2c, 0x3b,
                                           0x88, 0x4c, 0xfa, 0x59, 0xca, 0x34, 0x2b, 0x2e};
    static const uint8_t text[2 * GHASH_BLOCK] = {0x03, 0x88, 0xda, 0xce, 0x60,       0xb6,
                                                  0xa3, 0x92, 0xf3, 0x28, 0xc2,       0xb9,
                                                  0x71, 0xb2, 0xfe, 0x78, [31] = 0x80};
    static const uint8_t answer[ANSWER_BYTES] = {0xf3, 0x8c, 0xbb, 0x1a, 0xd6, 0x92, 0x23, 0xdc};
    uint8_t known[GHASH_BLOCK] = {0};
    struct ghash_key key;

    ghash_set_key(&key, kernel, h);
    ghash_absorb(&key, known, text, 2);
    return memcmp(known, answer, ANSWER_BYTES) == 0 && absorb_agrees(ghash_absorb, &key);
}

NEVER_INLINE bool polyval_works(const struct ghash_kernel *kernel)
{
    /* From appendix A of RFC 8452. */
    static const uint8_t h[GHASH_BLOCK] = {0x25, 0x62, 0x93, 0x47, 0x58, 0x92, 0x42, 0x76,
                                           0x1d, 0x31, 0xf8, 0x26, 0xba, 0x4b, 0x75, 0x7b};
    static const uint8_t text[2 * GHASH_BLOCK] = {0x4f, 0x4f, 0x95, 0x66, 0x8c, 0x83, 0xdf, 0xb6,
                                                  0x40, 0x17, 0x62, 0xbb, 0x2d, 0x01, 0xa2, 0x62,
                                                  0xd1, 0xa2, 0x4d, 0xdd, 0x27, 0x21, 0xd0, 0x06,
                                                  0xbb, 0xe4, 0x5f, 0x20, 0xd3, 0xc9, 0xf3, 0x62};
    static const uint8_t answer[ANSWER_BYTES] = {0xf7, 0xa3, 0xb4, 0x7b, 0x84, 0x61, 0x19, 0xfa};
    uint8_t known[GHASH_BLOCK] = {0};
    struct ghash_key key;

    polyval_set_key(&key, kernel, h);
    polyval_absorb(&key, known, text, 2);
    return memcmp(known, answer, ANSWER_BYTES) == 0 && absorb_agrees(polyval_absorb, &key);
}

const char *plans_self_test(const struct plans *plans)
{
    for (size_t i = 0; i < BLOCK_CIPHERS; i++)
        if (!cipher_works(&plans->ciphers[i], cipher_answers[i].key_length,
                          cipher_answers[i].answer))
            return plans->ciphers[i].cipher->name;
    for (size_t i = 0; i < SKEIN_SIZES; i++)
        if (!skein_works(&plans->skein[i], plans->skein[i].lanes, skein_answers[i]) ||
            !skein_works(&plans->skein[i], plans->skein[i].fewer_lanes, skein_answers[i]))
            return "Skein";
    if (!ghash_works(plans->ghash))
        return "GHASH";
    return polyval_works(plans->ghash) ? NULL : "POLYVAL";
}
