/*
 * No call leaves key material on the stack. A workload runs on a private stack under two secrets,
 * and all else is the same, down to heap addresses. So any byte that differs after a call derives
 * from the secret. Only ciphertext, tags and hashes may.
 */
#include <stdlib.h>

#include "tests/robustness/workload.h"
#include "tests/support/private_stack.h"

enum {
    STACK_BYTES = 40 * 1024,
    MAX_CALLS = 40,
    PAINT = 0xa5,
    WORD = 8,
};

/* While a workload runs, allocations come from here, so that their addresses repeat. */
static _Alignas(64) uint8_t arena[4 << 20];
static size_t arena_used;
static bool arena_is_open;

static bool is_in_arena(const void *block)
{
    return (uintptr_t)block - (uintptr_t)arena < sizeof arena;
}

static void *allocate(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    if (!arena_is_open)
        return malloc(size);
    uint8_t *block = arena + arena_used;
    arena_used += (size / 64 + 1) * 64;
    return arena_used <= sizeof arena ? block : NULL;
}

static void *reallocate(void *block, size_t size, const char *file, int line)
{
    if (block && !is_in_arena(block))
        return realloc(block, size);
    void *moved = allocate(size, file, line);
    return moved && block ? memmove(moved, block, size) : moved;
}

static void release(void *block, const char *file, int line)
{
    (void)file, (void)line;
    if (!is_in_arena(block))
        free(block);
}

/* The stack after each call of one run. */
struct trace {
    size_t count;
    const char *calls[MAX_CALLS];
    uint8_t stacks[MAX_CALLS][STACK_BYTES];
    uint8_t result[MAX_RESULT];
};

static _Alignas(64) uint8_t stack[STACK_BYTES];
static uint8_t secret[SECRET_BYTES];
static struct trace first, other, latest;
static struct workload *current;
static bool (*run)(struct workload *workload);
static bool succeeded;

static void photograph_stack(const char *call)
{
    if (latest.count < MAX_CALLS) {
        latest.calls[latest.count] = call;
        memcpy(latest.stacks[latest.count++], stack, sizeof stack);
    }
}

static void enter(void)
{
    succeeded = run(current);
}

static void run_on_private_stack(uint8_t secret_mask)
{
    const uint8_t *bytes = fixed_bytes();

    for (size_t i = 0; i < sizeof secret && i < current->length + 256; i++)
        secret[i] = bytes[sizeof secret - 1 - i] ^ secret_mask;
    memset(stack, PAINT, sizeof stack);

    latest.count = arena_used = 0;
    /* The error queue is made afresh, in the arena, and must not outlive it. */
    OPENSSL_thread_stop();
    arena_is_open = true;
    ERR_clear_error();
    run_on_stack(stack, sizeof stack, enter);
    OPENSSL_thread_stop();
    arena_is_open = false;

    assert_true(succeeded);
    assert_in_range(latest.count, 1, MAX_CALLS - 1);
    assert_int_equal(stack[WORD * WORD], PAINT);
}

static void keep_trace(struct trace *trace, uint8_t secret_mask)
{
    run_on_private_stack(secret_mask);
    memcpy(trace->stacks, latest.stacks, latest.count * sizeof stack);
    memcpy(trace->result, current->result, sizeof trace->result);
}

/* Whether these bytes of the two stacks are the same part of the two results. */
static bool is_in_results(const uint8_t *a, const uint8_t *b, size_t length)
{
    for (; length > 0 && a[0] == b[0]; length--)
        a++, b++;
    while (length > 0 && a[length - 1] == b[length - 1])
        length--;
    if (length == 0)
        return true;
    for (size_t at = 0; at + length <= current->result_length; at++)
        if (first.result[at] == a[0] && memcmp(first.result + at, a, length) == 0 &&
            memcmp(other.result + at, b, length) == 0)
            return true;
    return false;
}

/* A word may hold the end of one piece of output and the start of another. */
static bool is_public(const uint8_t *a, const uint8_t *b)
{
    if (current->operation == OSSL_OP_KDF || current->operation == OSSL_OP_RAND)
        return false;
    for (size_t split = 0; split < WORD; split++)
        if (is_in_results(a, b, split) && is_in_results(a + split, b + split, WORD - split))
            return true;
    return false;
}

static uint64_t word_at(const struct trace *trace, size_t call, size_t at)
{
    return load_le64(trace->stacks[call] + at);
}

static bool is_new_secret(size_t call, size_t at)
{
    const uint64_t a = word_at(&first, call, at), b = word_at(&other, call, at);

    if (a == b || a != word_at(&latest, call, at))
        return false;
    if (call > 0 && a == word_at(&first, call - 1, at) && b == word_at(&other, call - 1, at))
        return false;
    return !is_public(first.stacks[call] + at, other.stacks[call] + at);
}

/* Reports the first call that leaves something. */
static bool leaves_secrets(struct workload *workload, bool (*function)(struct workload *))
{
    current = workload;
    run = function;
    workload->secret = secret;
    workload->after_call = photograph_stack;
    /*
     * Once beforehand, photographs and all, for libcrypto's caches and for lazy binding, which
     * saves every vector register on the stack and would bury what a call left there.
     */
    latest.count = 0;
    random_fill(secret, 256);
    assert_true(run(workload));
    keep_trace(&first, 0);
    keep_trace(&other, 0xff);
    /* The first secret again, to tell apart what changes by itself, such as the time. */
    run_on_private_stack(0);

    for (size_t call = 0; call < latest.count; call++) {
        size_t words = 0, deepest = 0, shallowest = 0;
        if (memcmp(first.stacks[call], other.stacks[call], sizeof stack) == 0)
            continue;
        for (size_t at = 0; at < sizeof stack; at += WORD) {
            if (!is_new_secret(call, at))
                continue;
            shallowest = sizeof stack - at;
            deepest = words++ == 0 ? shallowest : deepest;
        }
        if (words > 0) {
            print_message("%s%s, %zu bytes: call %zu (%s) left %zu words, %zu to %zu bytes deep\n",
                          workload->name, workload->with_options ? " with options" : "",
                          workload->length, call, latest.calls[call], words, shallowest, deepest);
            return true;
        }
    }
    return false;
}

static size_t leaks;

static void check_workload(struct workload *workload)
{
    /* For the serial kernels, padded batches of each width, and whole batches of blocks or of
     * leaves. */
    static const size_t lengths[] = {17, 100, 333, 1400, SECRET_BYTES};

    workload->with_forgery = true;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        workload->length = lengths[i];
        /* Stolen bytes are CBC ciphertext, but are not in the result to be recognized. */
        if (strstr(workload->name, "CTS"))
            workload->length = min_size(lengths[i], MAX_CIPHER_TEXT - 16) / 16 * 16 + 16;
        leaks += leaves_secrets(workload, workload_run);
    }
}

static void check_level(void)
{
    for_each_workload(check_workload);
}

static void no_call_leaves_secrets(void **state)
{
    at_every_level(check_level);
    assert_int_equal(leaks, 0);
}

NEVER_INLINE void spill_a_subkey(const uint8_t *key)
{
    volatile uint64_t frame[32];
    frame[0] = load_le64(key) * 0x9e3779b97f4a7c15;
    (void)frame[0];
}

static bool run_carelessly(struct workload *workload)
{
    spill_a_subkey(workload->secret);
    return called(workload, "the control", true);
}

static void the_check_sees_one_derived_word(void **state)
{
    static struct workload control = {.name = "careless code", .operation = OSSL_OP_CIPHER};
    assert_true(leaves_secrets(&control, run_carelessly));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_one_derived_word),
        cmocka_unit_test(no_call_leaves_secrets),
    };
    if (!STACK_FRAMES_ARE_AS_SHIPPED || !CRYPTO_set_mem_functions(allocate, reallocate, release))
        return EXIT_SKIP;
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
