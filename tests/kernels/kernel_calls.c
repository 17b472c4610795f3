/* How often the modes call a kernel, and on how many blocks, under a plan that is AVX2's in shape.
 */
#include "impl/modes/ccm.h"
#include "impl/modes/eax.h"
#include "impl/modes/gcm.h"
#include "impl/modes/ocb.h"
#include "impl/twofish/twofish.h"
#include "tests/support/test.h"

static size_t calls, blocks_done;
static struct block_plan plan;
static struct block_key key;
static uint8_t text[1024], tag[TWOFISH_BLOCK];
static const uint8_t nonce[12], header[13];

static void count_batches(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    calls++;
    blocks_done += blocks;
    twofish_portable.encrypt(schedule, out, in, mask, blocks);
}

static void count_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                        size_t blocks)
{
    calls += blocks;
    blocks_done += blocks;
    twofish_portable.chain(schedule, state, out, in, blocks);
}

static int set_key(void **state)
{
    static const struct block_kernel wide = {.batch = 16, .cycles = 1300, .encrypt = count_batches},
                                     narrow = {.batch = 4, .cycles = 880, .encrypt = count_batches};
    static const struct block_kernel serial = {
        .batch = 1, .cycles = 740, .encrypt = count_batches, .chain = count_chain};
    static const struct block_kernel *const kernels[] = {&wide, &narrow, &serial, NULL};
    static const struct block_keying *const keyings[] = {&twofish_portable_keying, NULL};
    static const struct block_cipher counted = {"counted", TWOFISH_BLOCK, keyings, kernels};

    block_plan_init(&plan, &counted, 0, false);
    block_set_key(&key, &plan, text, 32);
    twofish_portable.prepare(&key.schedule);
    return 0;
}

/* Since the last time that this was asked. */
static size_t calls_made(void)
{
    const size_t made = calls;
    calls = blocks_done = 0;
    return made;
}

static void a_one_block_message_pays_for_one_block(void **state)
{
    struct ctr ctr = {0};

    for (size_t i = 0; i < 5; i++)
        ctr_crypt(&key, &ctr, text, text, TWOFISH_BLOCK, NULL);
    ctr_restart(&ctr);
    calls_made();
    ctr_crypt(&key, &ctr, text, text, TWOFISH_BLOCK, NULL);
    assert_int_equal(blocks_done, 1);
}

static void small_updates_share_batches(void **state)
{
    struct ctr ctr = {0};

    calls_made();
    for (size_t i = 0; i < 1 + 4 + 3 * 16; i++)
        ctr_crypt(&key, &ctr, text, text, TWOFISH_BLOCK, NULL);
    assert_int_equal(calls_made(), 5);
}

static void a_restart_wipes_the_keystream(void **state)
{
    static const uint8_t zeros[CTR_KEPT_BYTES];

    for (size_t trial = 0; trial < 100; trial++) {
        struct ctr ctr = {0};
        for (size_t i = 0; i <= trial % 4; i++)
            ctr_crypt(&key, &ctr, text, text, 1 + random_below(300), NULL);
        ctr_restart(&ctr);
        assert_memory_equal(ctr.keystream, zeros, sizeof zeros);
    }
}

static void gcm_takes_one_call(void **state)
{
    static struct gcm gcm;

    gcm_set_key(&gcm, &key, &ghash_portable);
    calls_made();
    gcm_start(&gcm, nonce, sizeof nonce);
    gcm_authenticate(&gcm, header, sizeof header);
    gcm_crypt(&gcm, &key, true, text, text, 100);
    gcm_finish(&gcm, &key, tag);
    assert_int_equal(calls_made(), 1);
}

static void ocb_takes_one_call_after_its_nonce(void **state)
{
    static struct ocb ocb;

    ocb_set_key(&ocb, &key);
    ocb_start(&ocb, &key, nonce, sizeof nonce, sizeof tag);
    calls_made();
    ocb_authenticate(&ocb, &key, header, sizeof header);
    ocb_encrypt_ahead(&ocb, &key, text, text, 96, text + 96, 4);
    ocb_finish(&ocb, &key, true, text + 96, text + 96, 4, tag);
    assert_int_equal(calls_made(), 1);
}

/* The MAC has the first block, one of the header and two of text. */
static void ccm_takes_no_more_calls_than_its_mac(void **state)
{
    static struct ccm ccm;

    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        calls_made();
        ccm_start(&ccm, &key,
                  &(struct ccm_header){nonce, header, sizeof nonce, sizeof header, 32, sizeof tag});
        ccm_crypt(&ccm, &key, encrypting, text, text, 32, tag);
        assert_int_equal(calls_made(), 4);
    }
}

/* The MACs have a block of the nonce, one of the header and two of text. */
static void eax_takes_no_more_calls_than_its_macs(void **state)
{
    static struct eax eax;

    eax_set_key(&eax, &key);
    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        calls_made();
        eax_start(&eax, &key, nonce, sizeof nonce);
        eax_authenticate(&eax, &key, header, sizeof header);
        eax_crypt(&eax, &key, encrypting, text, text, 32);
        eax_finish(&eax, &key, tag);
        assert_int_equal(calls_made(), 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_block_message_pays_for_one_block),
        cmocka_unit_test(small_updates_share_batches),
        cmocka_unit_test(a_restart_wipes_the_keystream),
        cmocka_unit_test(gcm_takes_one_call),
        cmocka_unit_test(ocb_takes_one_call_after_its_nonce),
        cmocka_unit_test(ccm_takes_no_more_calls_than_its_mac),
        cmocka_unit_test(eax_takes_no_more_calls_than_its_macs),
    };
    return cmocka_run_group_tests(tests, set_key, NULL);
}
