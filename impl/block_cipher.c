#include "impl/block_cipher.h"

#include <limits.h>

enum {
    CALL_CYCLES = 25,
    PADDING_CYCLES = 40,
    /* More than a mode and its kernel use, and less than a call may. */
    MOST_STACK = 14 * 1024,
};

static void add_to_plan(struct block_plan *plan, const struct block_kernel *kernel)
{
    size_t first_alike = 0;
    plan->kernels[plan->count] = kernel;
    while (plan->kernels[first_alike]->prepare != kernel->prepare)
        first_alike++;
    plan->tables[plan->count++] = kernel->prepare ? 1U << first_alike : 0;
}

/* The cheapest way through n blocks is one kernel's share, then the cheapest through the rest. */
static void find_routes(struct block_plan *plan)
{
    unsigned least[MAX_BATCH + 1] = {0};
    for (unsigned n = 1; n <= MAX_BATCH; n++) {
        least[n] = UINT_MAX;
        for (size_t i = 0; i < plan->count; i++) {
            const unsigned batch = (unsigned)plan->kernels[i]->batch,
                           cycles = plan->kernels[i]->cycles;
            const unsigned rest = n % batch;
            unsigned cost = CALL_CYCLES;
            if (n < batch) {
                cost += cycles + PADDING_CYCLES;
            } else {
                cost += n / batch * cycles + least[rest];
                if (rest > 0 && plan->route[rest] != i)
                    cost += plan->kernels[plan->route[rest]]->switch_cycles;
            }
            if (cost < least[n]) {
                least[n] = cost;
                plan->route[n] = (uint8_t)i;
            }
        }
    }
}

void block_plan_init(struct block_plan *plan, const struct block_cipher *cipher, cpu_features cpu,
                     bool constant_time)
{
    const struct block_keying *const *keying = cipher->keyings;
    while (!cpu_has(cpu, (*keying)->needs) || (constant_time && !(*keying)->constant_time))
        keying++;

    *plan = (struct block_plan){.cipher = cipher, .keying = *keying};
    for (const struct block_kernel *const *kernel = cipher->kernels;; kernel++) {
        if (!cpu_has(cpu, (*kernel)->needs) || (constant_time && !(*kernel)->constant_time))
            continue;
        add_to_plan(plan, *kernel);
        if ((*kernel)->chain)
            break;
    }
    find_routes(plan);
}

/* In a function that is not inlined, this is where the frame of its caller's next call starts. */
ALWAYS_INLINE uintptr_t stack_position(void)
{
    return (uintptr_t)__builtin_frame_address(0);
}

ALWAYS_INLINE void lower_floor(struct block_key *key, enum stack_class stack)
{
    const uintptr_t floor = stack_position() - stack;
    if (key->stack_floor == 0 || floor < key->stack_floor)
        key->stack_floor = floor;
}

__attribute__((noinline)) void block_note_stack(struct block_key *key, enum stack_class stack)
{
    lower_floor(key, stack);
}

__attribute__((noinline)) size_t block_stack_used(struct block_key *key)
{
    const uintptr_t floor = key->stack_floor;
    key->stack_floor = 0;
    return floor == 0 ? SMALL_STACK : min_size(stack_position() - floor, MOST_STACK);
}

NEVER_INLINE const struct block_kernel *prepare(struct block_key *key, size_t index)
{
    const struct block_kernel *kernel = key->plan->kernels[index];
    block_note_stack(key, MEDIUM_STACK);
    kernel->prepare(&key->schedule);
    key->prepared |= key->plan->tables[index];
    return kernel;
}

NEVER_INLINE const struct block_kernel *ready_kernel(struct block_key *key, size_t index)
{
    const struct block_kernel *kernel = key->plan->kernels[index];
    lower_floor(key, kernel->stack);
    key->used |= key->plan->tables[index];
    return key->plan->tables[index] & ~key->prepared ? prepare(key, index) : kernel;
}

void block_set_key(struct block_key *key, const struct block_plan *plan, const uint8_t *bytes,
                   size_t length)
{
    /* The old key's tables must go. Those that it used are likely to be wanted again. */
    const unsigned wanted = key->used;
    if (key->prepared & ~wanted)
        wipe(&key->schedule, sizeof key->schedule);

    key->plan = plan;
    key->block_size = plan->cipher->block_size;
    key->prepared = key->used = 0;
    block_note_stack(key, plan->keying->stack);
    plan->keying->set_key(&key->schedule, bytes, length);
    for (size_t i = 0; wanted != 0 && i < plan->count; i++)
        if (plan->tables[i] & wanted & ~key->prepared)
            prepare(key, i);
}

const struct block_kernel *block_choose(struct block_key *key, size_t blocks)
{
    return ready_kernel(key, key->plan->route[min_size(blocks, MAX_BATCH)]);
}

NEVER_INLINE void run_padded(struct block_key *key, const struct block_kernel *kernel,
                             block_function *function, uint8_t *out, const uint8_t *in,
                             const uint8_t *mask, size_t length)
{
    const size_t padded_length = kernel->batch * block_size(key);
    uint8_t *padded = STACK_BUFFER(padded_length);

    memcpy(padded, in, length);
    memset(padded + length, 0, padded_length - length);
    block_note_stack(key, kernel->stack);
    function(&key->schedule, padded, padded, NULL, kernel->batch);
    if (mask)
        xor_bytes(out, padded, mask, length);
    else
        memcpy(out, padded, length);
}

ALWAYS_INLINE void run(struct block_key *key, bool encrypting, uint8_t *out, const uint8_t *in,
                       const uint8_t *mask, size_t blocks)
{
    const size_t size = block_size(key);

    while (blocks > 0) {
        const struct block_kernel *kernel = block_choose(key, blocks);
        block_function *function = encrypting ? kernel->encrypt : kernel->decrypt;
        const size_t whole = in_whole_batches(kernel, blocks);
        if (whole == 0) {
            run_padded(key, kernel, function, out, in, mask, blocks * size);
            return;
        }
        function(&key->schedule, out, in, mask, whole);
        out += whole * size;
        in += whole * size;
        mask = mask ? mask + whole * size : NULL;
        blocks -= whole;
    }
}

void block_encrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks)
{
    /* The serial call has the least latency. */
    if (blocks == 1 && !mask)
        block_encrypt_one(key, out, in);
    else
        run(key, true, out, in, mask, blocks);
}

void block_decrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks)
{
    run(key, false, out, in, mask, blocks);
}

void block_chain(struct block_key *key, uint8_t *state, uint8_t *out, const uint8_t *in,
                 size_t blocks)
{
    if (blocks > 0)
        ready_kernel(key, key->plan->count - 1)->chain(&key->schedule, state, out, in, blocks);
}

void block_encrypt_one(struct block_key *key, uint8_t *out, const uint8_t *in)
{
    static const uint8_t zeros[MAX_BLOCK_BYTES];
    if (out != in)
        copy_block(out, in, block_size(key));
    block_chain(key, out, NULL, zeros, 1);
}
