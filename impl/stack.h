/*
 * Keeps secrets off the stack, where compilers spill them as they please.
 *
 * Each kernel belongs to a class, which is far more stack than it uses. Whoever calls a mode
 * clears everything from its own frame down to the bottom of the deepest class that ran: see
 * block_stack_used(). Code with no block key calls wipe_stack() right after its kernel.
 */
#pragma once

#include "impl/bytes.h"

enum stack_class {
#ifdef _WIN64
    /* A frame there also holds up to twelve more saved registers, and home space for a callee. */
    STACK_MARGIN = 256,
#else
    /* A 32-bit CPU has few registers, and needs two for each 64-bit word. */
    STACK_MARGIN = sizeof(size_t) < 8 ? 3072 : 0,
#endif
    SMALL_STACK = 512 + STACK_MARGIN,   /* the state stays in registers */
    MEDIUM_STACK = 2048 + STACK_MARGIN, /* some of it is spilled */
    LARGE_STACK = 4096 + STACK_MARGIN,  /* whole batches are */
    HUGE_STACK = 8192 + STACK_MARGIN,   /* and a key schedule for each lane */
};

/*
 * An aligned buffer that lasts to the end of the enclosing block. Unlike an array of the largest
 * size, it leaves a short call little to wipe.
 */
#define STACK_BUFFER(bytes) __builtin_alloca_with_align(bytes, 8 * 64)

void wipe_stack_body(size_t depth);
void wipe_stack_top(void);

/* Clears `depth` bytes below the caller's frame. */
ALWAYS_INLINE void wipe_stack(size_t depth)
{
    wipe_stack_body(depth);
    wipe_stack_top();
    /*
     * This rules out a tail call, which would start higher up than the kernel did. It also gives
     * the caller a real frame: clang makes an empty one by pushing RAX, whatever that holds.
     */
    bytes16 slot;
    __asm__ volatile("" : "=m"(slot));
}
