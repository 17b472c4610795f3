/* No kernel reaches deeper into the stack than it declares, since only that much is wiped. */
#include <ucontext.h>

#include "tests/kernels/level.h"

enum {
    PAINT = 0xa5,
};

enum call {
    SET_KEY,
    PREPARE,
    ENCRYPT,
    DECRYPT,
    CHAIN,
    CTR,
    XTS,
    COMPRESS,
    HASH_NODES,
    OUTPUT,
};

/* makecontext() passes no pointers, so the call to measure is described here. */
static struct {
    enum call call;
    const struct block_kernel *block;
    size_t key_length;
    struct skein_plan skein;
    uintptr_t start;
} job;

static _Alignas(64) uint8_t stack[64 * 1024];
static uint8_t text[4 * MAX_BATCH_BYTES], results[MAX_BATCH_BYTES];
static struct block_key key;

NEVER_INLINE void note_start(void)
{
    job.start = (uintptr_t)__builtin_frame_address(0);
}

static void make_call(void)
{
    static uint64_t chain[SKEIN_MAX_WORDS], tweak[2];
    const struct block_kernel *block = job.block;
    const struct skein_lanes_kernel *lanes = job.skein.lanes;
    void *schedule = &key.schedule;

    note_start();
    if (job.call == SET_KEY)
        block->set_key(schedule, text, job.key_length);
    else if (job.call == PREPARE)
        block->prepare(schedule);
    else if (job.call == ENCRYPT || job.call == DECRYPT)
        (job.call == ENCRYPT ? block->encrypt : block->decrypt)(schedule, text, text, text,
                                                                3 * block->batch);
    else if (job.call == CHAIN)
        block->chain(schedule, results, text, text, 3);
    else if (job.call == CTR)
        block->ctr(schedule, results, text, text, 2 * block->batch);
    else if (job.call == XTS)
        block->xts(schedule, true, results, text, text, 2 * block->batch);
    else if (job.call == COMPRESS)
        job.skein.serial->compress(chain, tweak, text, 2, job.skein.size);
    else if (job.call == HASH_NODES)
        lanes->hash_nodes(
            results, &(struct skein_nodes){chain, 0, 0, text, 2 * job.skein.size, lanes->lanes},
            job.skein.size / 8);
    else
        lanes->output(&key.schedule.threefish, 0, text, text, lanes->lanes);
    __asm__ volatile("");
}

NEVER_INLINE void run_on_painted_stack(size_t skipped)
{
    static ucontext_t caller, callee;

    memset(stack, PAINT, sizeof stack);
    assert_int_equal(getcontext(&callee), 0);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack - skipped};
    callee.uc_link = &caller;
    makecontext(&callee, make_call, 0);
    assert_int_equal(swapcontext(&caller, &callee), 0);
}

/* A kernel that declares nothing keeps no secret on the stack, or wipes it itself. */
static void expect_within(enum call call, size_t declared, const char *name)
{
    job.call = call;
    /* The first run binds libc's symbols. The rest vary how much a kernel skips to align. */
    for (size_t turn = 0; declared > 0 && turn <= 4; turn++) {
        const uint8_t *deepest = stack;
        run_on_painted_stack(16 * turn);
        while (*deepest == PAINT)
            deepest++;
        if (turn > 0 && job.start > (uintptr_t)deepest + declared + STACK_MARGIN)
            fail_msg("%s, call %d: %zu bytes, but it declares %zu", name, call,
                     (size_t)(job.start - (uintptr_t)deepest), declared);
    }
}

static void check_block_kernel(const struct block_kernel *kernel)
{
    job.block = kernel;
    if (kernel->set_key)
        expect_within(SET_KEY, kernel->key_stack, kernel->name);
    if (kernel->prepare)
        expect_within(PREPARE, PREPARE_STACK, kernel->name);
    expect_within(ENCRYPT, kernel->stack, kernel->name);
    expect_within(DECRYPT, kernel->stack, kernel->name);
    if (kernel->chain)
        expect_within(CHAIN, kernel->chain_stack, kernel->name);
    if (kernel->ctr)
        expect_within(CTR, kernel->stack, kernel->name);
    if (kernel->xts)
        expect_within(XTS, kernel->stack, kernel->name);
}

static void kernels_stay_within_what_they_declare(void **state)
{
    struct plans plans;
    plans_init(&plans, level_features, false);

    for (size_t id = 0; id < BLOCK_CIPHERS; id++) {
        print_message("%s\n", block_ciphers[id]->name);
        job.key_length = id >= THREEFISH_256 ? block_ciphers[id]->block_size
                         : id == TWINE       ? 16
                                             : 32;
        block_set_key(&key, &plans.ciphers[id], text, job.key_length);
        for (const struct block_kernel *const *kernel = block_ciphers[id]->kernels; *kernel;
             kernel++)
            if (level_runs((*kernel)->needs))
                check_block_kernel(*kernel);
        if (id < THREEFISH_256)
            continue;

        job.skein = plans.skein[id - THREEFISH_256];
        expect_within(COMPRESS, job.skein.serial->stack, "Skein");
        if (job.skein.lanes) {
            expect_within(HASH_NODES, job.skein.lanes->nodes_stack, "Skein");
            expect_within(OUTPUT, job.skein.lanes->output_stack, "Skein");
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_stay_within_what_they_declare)};
#if defined(SEINE_SANITIZED) || !defined(__OPTIMIZE__)
    const bool frames_are_as_shipped = false;
#else
    const bool frames_are_as_shipped = true;
#endif
    if (!level_choose(argc, argv))
        return 2;
    return frames_are_as_shipped ? level_verdict(cmocka_run_group_tests(tests, NULL, NULL))
                                 : EXIT_SKIP;
}
