#include "impl/block_cipher.h"

static void add_to_plan(struct block_plan *plan, const struct block_kernel *kernel)
{
    if (plan->count > 0) {
        const struct block_kernel *wider = plan->kernels[plan->count - 1];
        if (wider->chain)
            return;
        if (!kernel->chain &&
            (kernel->cycles >= wider->cycles || plan->count == MAX_PLAN_KERNELS - 1))
            return;
        plan->break_even[plan->count - 1] = wider->cycles / kernel->cycles * kernel->batch + 1;
    }
    plan->kernels[plan->count++] = kernel;
}

void block_plan_init(struct block_plan *plan, const struct block_cipher *cipher, cpu_features cpu,
                     bool constant_time)
{
    *plan = (struct block_plan){.cipher = cipher};
    for (const struct block_kernel *const *next = cipher->kernels; *next; next++) {
        const struct block_kernel *kernel = *next;
        if (!cpu_has(cpu, kernel->needs) || (constant_time && !kernel->constant_time))
            continue;
        if (!plan->keying && kernel->set_key)
            plan->keying = kernel;
        add_to_plan(plan, kernel);
    }
}

void block_set_key(struct block_key *key, const struct block_plan *plan, const uint8_t *bytes,
                   size_t length)
{
    /* The new key may never rebuild the tables that the old one left. */
    if (key->prepared)
        wipe(&key->schedule, sizeof key->schedule);
    key->plan = plan;
    key->prepared = 0;
    plan->keying->set_key(&key->schedule, bytes, length);
    wipe_stack(plan->keying->key_stack);
}

static inline const struct block_kernel *prepared_kernel(struct block_key *key, size_t index)
{
    const struct block_kernel *kernel = key->plan->kernels[index];
    if (kernel->prepare && !(key->prepared & 1U << index)) {
        kernel->prepare(&key->schedule);
        wipe_stack(PREPARE_STACK);
        key->prepared |= 1U << index;
    }
    return kernel;
}

/* Batch widths are powers of two. */
static size_t in_whole_batches(const struct block_kernel *kernel, size_t blocks)
{
    return blocks & ~(kernel->batch - 1);
}

NEVER_INLINE void run_padded(struct block_key *key, const struct block_kernel *kernel,
                             block_function *function, uint8_t *out, const uint8_t *in,
                             const uint8_t *mask, size_t length)
{
    _Alignas(64) uint8_t padded[MAX_BATCH_BYTES];
    const size_t padded_length = kernel->batch * block_size(key);

    memcpy(padded, in, length);
    memset(padded + length, 0, padded_length - length);
    function(&key->schedule, padded, padded, NULL, kernel->batch);
    wipe_stack(kernel->stack);
    if (mask)
        xor_bytes(out, padded, mask, length);
    else
        memcpy(out, padded, length);
    wipe(padded, padded_length);
}

ALWAYS_INLINE void run(struct block_key *key, bool encrypting, uint8_t *out, const uint8_t *in,
                       const uint8_t *mask, size_t blocks)
{
    const struct block_plan *plan = key->plan;
    const size_t size = block_size(key);

    for (size_t i = 0; blocks > 0; i++) {
        const size_t whole = in_whole_batches(plan->kernels[i], blocks);
        const size_t rest = blocks - whole;
        const bool pads = rest > 0 && rest >= plan->break_even[i];
        if (whole == 0 && !pads)
            continue;

        const struct block_kernel *kernel = prepared_kernel(key, i);
        block_function *function = encrypting ? kernel->encrypt : kernel->decrypt;
        if (whole > 0) {
            function(&key->schedule, out, in, mask, whole);
            wipe_stack(kernel->stack);
            out += whole * size;
            in += whole * size;
            mask = mask ? mask + whole * size : NULL;
        }
        if (pads)
            run_padded(key, kernel, function, out, in, mask, rest * size);
        blocks = pads ? 0 : rest;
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
    if (blocks == 0)
        return;
    const struct block_kernel *kernel = prepared_kernel(key, key->plan->count - 1);
    kernel->chain(&key->schedule, state, out, in, blocks);
    wipe_stack(kernel->chain_stack);
}

void block_encrypt_one(struct block_key *key, uint8_t *out, const uint8_t *in)
{
    static const uint8_t zeros[MAX_BLOCK_BYTES];
    if (out != in)
        copy_block(out, in, block_size(key));
    block_chain(key, out, NULL, zeros, 1);
}

size_t block_fused_ctr(struct block_key *key, const uint8_t *counter, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    const struct block_kernel *widest = key->plan->kernels[0];
    blocks = widest->ctr ? in_whole_batches(widest, blocks) : 0;
    if (blocks > 0) {
        prepared_kernel(key, 0)->ctr(&key->schedule, counter, out, in, blocks);
        wipe_stack(widest->stack);
    }
    return blocks;
}

size_t block_fused_xts(struct block_key *key, bool encrypting, uint8_t *tweak, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    const struct block_kernel *widest = key->plan->kernels[0];
    blocks = widest->xts ? in_whole_batches(widest, blocks) : 0;
    if (blocks > 0) {
        prepared_kernel(key, 0)->xts(&key->schedule, encrypting, tweak, out, in, blocks);
        wipe_stack(widest->stack);
    }
    return blocks;
}
