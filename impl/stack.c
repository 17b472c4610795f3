#include "impl/stack.h"

/* Without a canary or sanitizer padding, a frame starts right below its return address. */
#define BARE_FRAME __attribute__((noinline, no_stack_protector, no_sanitize("address")))

enum {
    /* Above this glibc uses `rep stos`, which costs AMD CPUs more than a short call's cipher. */
    PIECE = 2048
};

BARE_FRAME void wipe_stack_body(size_t depth)
{
    uint8_t *area = __builtin_alloca(depth);
    /* gcc too would use `rep stos`, if it could see that the length is bounded. */
    for (size_t at = 0; at < depth; at += PIECE)
        wipe(area + at, (size_t)opaque64(min_size(depth - at, PIECE)));
}

#ifndef SEINE_X86_64
/* alloca leaves a gap above its block. */
BARE_FRAME void wipe_stack_top(void)
{
    volatile bytes16 area[6];
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(area); i++)
        area[i] = (bytes16){0};
}
#endif
