/* wipe_stack_top() on x86-64. C can reach neither the home space nor the scratch registers. */
#include "impl/x86_64.inc"

/* The gap that alloca leaves above its block in wipe_stack_body(). */
    .set gap, 104 + 2 * HOME_SPACE

.macro clear_stack from, bytes
    .set at, \from
    .rept (\bytes) / 16
        movups %xmm0, at(%rsp)
        .set at, at + 16
    .endr
.endm

function wipe_stack_top
    reserve_stack gap
    clear_scratch_registers
    pxor %xmm0, %xmm0
    movq %xmm0, (%rsp)
    clear_stack 8, (gap - 8)
    clear_stack (gap + 8), HOME_SPACE
    release_stack gap
end_function wipe_stack_top
