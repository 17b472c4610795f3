/*
 * Fixed work that fills a core's dispatch slots, so that any neighbour on the core slows it.
 * Arithmetic would not do: on Zen 3 its speed varies by a fifth with the code that ran before it.
 */
#include "bench/contenders.h"

static void work(void *handle, uint8_t *text, size_t length)
{
    (void)handle, (void)text, (void)length;
    for (int step = 0; step < 200; step++)
        __asm__ volatile(".rept 58\n nop\n .endr");
}

const struct peer probe_peer = {.name = "probe", .stream = work};
