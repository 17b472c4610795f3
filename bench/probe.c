/* Fixed work that keeps a core's integer units full, so that any neighbour on the core slows it. */
#include "bench/contenders.h"
#include "impl/bytes.h"

static void work(void *handle, uint8_t *text, size_t length)
{
    uint64_t x[8] = {0};

    (void)handle, (void)text, (void)length;
    for (uint64_t step = 0; step < 1000; step++) {
        UNROLLED
        for (size_t i = 0; i < COUNT_OF(x); i++)
            x[i] = opaque64(x[i] + step);
    }
    for (size_t i = 0; i < COUNT_OF(x); i++)
        __asm__ volatile("" : : "r"(x[i]));
}

const struct peer probe_peer = {.name = "probe", .stream = work};
