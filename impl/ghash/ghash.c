#include "impl/ghash/ghash.h"

#include "impl/stack.h"

const struct ghash_kernel *const ghash_kernels[] = {
#if defined(SEINE_X86_64)
    &ghash_avx512,   &ghash_avx2, &ghash_pclmul,
#elif defined(SEINE_AARCH64)
    &ghash_pmull,
#endif
    &ghash_portable, NULL,
};

const struct ghash_kernel *ghash_choose(cpu_features cpu)
{
    for (size_t i = 0; ghash_kernels[i]; i++)
        if (cpu_has(cpu, ghash_kernels[i]->needs))
            return ghash_kernels[i];
    return &ghash_portable;
}

static void expand(struct ghash_key *key)
{
    if (key->kernel->expand) {
        key->kernel->expand(key);
        wipe_stack(SMALL_STACK);
    }
}

void ghash_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                   const uint8_t h[GHASH_BLOCK])
{
    /* POLYVAL's key is GHASH's, reversed and multiplied by x. */
    const uint64_t high = load_be64(h), low = load_be64(h + 8), overflow = opaque64(-(high >> 63));

    key->kernel = kernel;
    key->powers[GHASH_POWERS - 1][0] = low << 1 ^ (overflow & 1);
    key->powers[GHASH_POWERS - 1][1] = (high << 1 | low >> 63) ^ (overflow & 0xc200000000000000);
    expand(key);
}

void polyval_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                     const uint8_t h[GHASH_BLOCK])
{
    key->kernel = kernel;
    key->powers[GHASH_POWERS - 1][0] = load_le64(h);
    key->powers[GHASH_POWERS - 1][1] = load_le64(h + 8);
    expand(key);
}

void ghash_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                  size_t blocks)
{
    if (blocks > 0) {
        key->kernel->absorb(key, state, data, blocks);
        wipe_stack(SMALL_STACK);
    }
}

void polyval_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                    size_t blocks)
{
    if (blocks > 0) {
        key->kernel->absorb_polyval(key, state, data, blocks);
        wipe_stack(SMALL_STACK);
    }
}
