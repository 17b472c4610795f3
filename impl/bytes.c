#include "impl/bytes.h"

/* Without a canary or sanitizer padding, the area starts right below the return address. */
__attribute__((noinline, no_stack_protector, no_sanitize("address"))) void wipe_stack(size_t depth)
{
    if (depth > 0)
        wipe(__builtin_alloca(depth), depth);
}
