#include "impl/plans.h"

#include <stdio.h>

const struct block_cipher *const block_ciphers[BLOCK_CIPHERS] = {
    [TWOFISH] = &twofish,
    [TWINE] = &twine,
    [THREEFISH_256] = &threefish256,
    [THREEFISH_512] = &threefish512,
    [THREEFISH_1024] = &threefish1024,
};

void plans_init(struct plans *plans, cpu_features cpu, bool constant_time)
{
    for (size_t i = 0; i < BLOCK_CIPHERS; i++)
        block_plan_init(&plans->ciphers[i], block_ciphers[i], cpu, constant_time);
    for (size_t i = 0; i < SKEIN_SIZES; i++)
        skein_plan_init(&plans->skein[i], (size_t)32 << i, cpu);
    plans->ghash = ghash_choose(cpu);
}

static void append(char *text, size_t size, const char *separator, const char *name)
{
    const size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s%s", separator, name);
}

/* Names the kernels that some length of input reaches. */
static void append_cipher(char *text, size_t size, const char *label, const struct block_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->kernels[i]->chain || memchr(plan->route + 1, (int)i, MAX_BATCH)) {
            append(text, size, label, plan->kernels[i]->name);
            label = "+";
        }
    }
}

void plans_describe(const struct plans *plans, char *text, size_t size)
{
    /* The 512-bit Threefish and Skein have every kernel that the other sizes have. */
    const struct skein_plan *skein = &plans->skein[1];

    text[0] = '\0';
    append_cipher(text, size, "Twofish ", &plans->ciphers[TWOFISH]);
    append_cipher(text, size, ", TWINE ", &plans->ciphers[TWINE]);
    append_cipher(text, size, ", Threefish ", &plans->ciphers[THREEFISH_512]);
    if (skein->lanes)
        append(text, size, ", Skein ", skein->lanes->name);
    if (skein->fewer_lanes)
        append(text, size, "+", skein->fewer_lanes->name);
    append(text, size, skein->lanes ? "+" : ", Skein ", skein->serial->name);
    append(text, size, ", GHASH ", plans->ghash->name);
}
