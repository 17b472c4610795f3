/* No kernel reaches deeper into the stack than its class, since only that much is wiped. */
#include "tests/kernels/level.h"
#include "tests/support/private_stack.h"

enum {
    PAINT = 0xa5,
};

/* run_on_stack() passes no pointers, so the call to measure is described here. */
static struct {
    void (*call)(void);
    const struct block_keying *keying;
    const struct block_kernel *kernel;
    const struct ghash_kernel *ghash;
    size_t key_length;
    struct skein_plan skein;
    uintptr_t start;
} job;

static _Alignas(64) uint8_t stack[64 * 1024];
static uint8_t text[4 * MAX_BATCH_BYTES], results[MAX_BATCH_BYTES];
static uint64_t chain[SKEIN_MAX_WORDS], tweak[2];
static struct block_key key;
static struct ghash_key ghash_key;

static void set_key(void)
{
    job.keying->set_key(&key.schedule, text, job.key_length);
}

static void prepare(void)
{
    job.kernel->prepare(&key.schedule);
}

static void use_kernel(void)
{
    const struct block_kernel *kernel = job.kernel;

    kernel->encrypt(&key.schedule, text, text, text, 3 * kernel->batch);
    kernel->decrypt(&key.schedule, text, text, text, 3 * kernel->batch);
    if (kernel->chain)
        kernel->chain(&key.schedule, results, text, text, 3);
    if (kernel->ctr)
        kernel->ctr(&key.schedule, results, text, text, 2 * kernel->batch);
    for (int encrypting = 0; kernel->xts && encrypting <= 1; encrypting++)
        kernel->xts(&key.schedule, encrypting, results, text, text, 2 * kernel->batch);
}

static void use_ghash(void)
{
    if (job.ghash->expand)
        job.ghash->expand(&ghash_key);
    job.ghash->absorb(&ghash_key, results, text, 2 * GHASH_POWERS + 7);
}

static void compress(void)
{
    job.skein.serial->compress(chain, tweak, text, 1, job.skein.size);
}

static void hash_nodes(void)
{
    const struct skein_lanes_kernel *lanes = job.skein.lanes;
    const struct skein_nodes nodes = {chain, 0, 0, text, 2 * job.skein.size, lanes->lanes};
    lanes->hash_nodes(results, &nodes, job.skein.size / 8);
}

static void write_output(void)
{
    job.skein.lanes->output(&key.schedule.threefish, 0, text, text, job.skein.lanes->lanes);
}

NEVER_INLINE void note_start(void)
{
    job.start = (uintptr_t)__builtin_frame_address(0);
}

static void make_call(void)
{
    note_start();
    job.call();
    __asm__ volatile("");
}

NEVER_INLINE void run_on_painted_stack(size_t skipped)
{
    memset(stack, PAINT, sizeof stack);
    run_on_stack(stack, sizeof stack - skipped, make_call);
}

static size_t depth_of(void (*call)(void))
{
    size_t most = 0;

    job.call = call;
    /* The first run binds libc's symbols. The rest vary how much a kernel skips to align. */
    run_on_painted_stack(0);
    for (size_t turn = 0; turn < 4; turn++) {
        const uint8_t *deepest = stack;
        run_on_painted_stack(16 * turn);
        while (*deepest == PAINT)
            deepest++;
        if (job.start > (uintptr_t)deepest + most)
            most = job.start - (uintptr_t)deepest;
    }
    return most;
}

static size_t overruns;

static void expect_within(void (*call)(void), size_t allowed, const char *family, const char *name)
{
    const size_t depth = depth_of(call);
    print_message("%s %s: %zu of %zu bytes%s\n", family, name, depth, allowed,
                  depth > allowed ? ", which is too deep" : "");
    overruns += depth > allowed;
}

static void check_cipher(const struct block_plan *plan, size_t key_length)
{
    const struct block_cipher *cipher = plan->cipher;

    job.key_length = key_length;
    for (size_t i = 0; (job.keying = cipher->keyings[i]); i++)
        if (level_runs(job.keying->needs))
            expect_within(set_key, job.keying->stack, cipher->name, "key setup");
    block_set_key(&key, plan, text, key_length);
    for (size_t i = 0; (job.kernel = cipher->kernels[i]); i++) {
        if (!level_runs(job.kernel->needs))
            continue;
        if (job.kernel->prepare)
            expect_within(prepare, MEDIUM_STACK, cipher->name, "tables");
        expect_within(use_kernel, job.kernel->stack, cipher->name, job.kernel->name);
    }
}

/* Callers skip the wipe after a kernel that says it does its own. */
static void expect_no_trace_of_the_chain(void)
{
    uint64_t secret[SKEIN_MAX_WORDS];
    size_t used = 0;

    random_fill((uint8_t *)chain, sizeof chain);
    job.call = compress;
    memcpy(secret, chain, sizeof secret);
    run_on_painted_stack(0);
    for (size_t at = 0; at < sizeof stack; at += 8) {
        uint64_t left;
        memcpy(&left, stack + at, sizeof left);
        used += stack[at] != PAINT;
        for (size_t i = 0; i < job.skein.size / 8; i++)
            assert_true(left != secret[i] && left != chain[i]);
    }
    assert_true(used > 0);
}

static void check_skein(const struct skein_plan *plan)
{
    job.skein = *plan;
    expect_within(compress, plan->serial->stack, "Skein", plan->serial->name);
    if (plan->serial->wipes_its_frame)
        expect_no_trace_of_the_chain();
    if (plan->lanes) {
        expect_within(hash_nodes, plan->lanes->nodes_stack, "Skein", "nodes");
        expect_within(write_output, plan->lanes->output_stack, "Skein", "output");
    }
}

static void kernels_stay_within_their_classes(void **state)
{
    struct plans plans;
    plans_init(&plans, level_features, false);

    check_cipher(&plans.ciphers[TWOFISH], 32);
    check_cipher(&plans.ciphers[TWINE], 16);
    for (size_t i = 0; i < SKEIN_SIZES; i++) {
        check_cipher(&plans.ciphers[THREEFISH_256 + i], plans.skein[i].size);
        check_skein(&plans.skein[i]);
    }
    for (size_t i = 0; (job.ghash = ghash_kernels[i]); i++)
        if (level_runs(job.ghash->needs))
            expect_within(use_ghash, SMALL_STACK, "GHASH", job.ghash->name);
    assert_int_equal(overruns, 0);
}

static void spill_deeply(void)
{
    uint8_t frame[MEDIUM_STACK + 256];
    wipe(frame, sizeof frame);
}

static void the_check_sees_a_deep_frame(void **state)
{
    assert_in_range(depth_of(spill_deeply), MEDIUM_STACK + 1, LARGE_STACK);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_a_deep_frame),
        cmocka_unit_test(kernels_stay_within_their_classes),
    };
#if defined(SEINE_SANITIZED)
    const bool frames_are_as_shipped = false;
#else
    const bool frames_are_as_shipped = true;
#endif
    if (!level_choose(argc, argv))
        return 2;
    return frames_are_as_shipped ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL))
                                 : EXIT_SKIP;
}
