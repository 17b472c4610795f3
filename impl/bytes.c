#include "impl/bytes.h"

/* Without a canary or sanitizer padding, a frame starts right below its return address. */
#define BARE_FRAME __attribute__((noinline, no_stack_protector, no_sanitize("address")))

BARE_FRAME void wipe_deep_stack(size_t depth)
{
    wipe(__builtin_alloca(depth), depth);
}

BARE_FRAME void wipe_shallow_stack(void)
{
    volatile bytes16 area[SHALLOW_STACK / sizeof(bytes16)];
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(area); i++)
        area[i] = (bytes16){0};
}
