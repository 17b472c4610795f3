#include "impl/stack.h"

/* Without a canary or sanitizer padding, a frame starts right below its return address. */
#define BARE_FRAME __attribute__((noinline, no_stack_protector, no_sanitize("address")))

BARE_FRAME void wipe_stack_body(size_t depth)
{
    wipe(__builtin_alloca(depth), depth);
}

/* alloca leaves a gap above its block. */
BARE_FRAME void wipe_stack_top(void)
{
    volatile bytes16 area[6];
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(area); i++)
        area[i] = (bytes16){0};
}
