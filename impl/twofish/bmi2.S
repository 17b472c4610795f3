/*
 * Twofish's `chain` call on x86-64 with BMI2, through the keyed tables. Its addresses depend on
 * secrets.
 *
 * Latency is all that matters here. The rotation that ends a round is left pending and folded
 * into the next round's byte extraction, and the subkeys are added to whichever g finishes first.
 */
#include "impl/x86_64.inc"

#define SUBKEYS 6144 /* offset in struct twofish_schedule; the tables are at 0 */

#define STATE 0
#define OUT 8
#define IN 16
#define BLOCKS_LEFT 24
#define FRAME 40

/* Table j is at %r12, %r13, %r14, %r15: an unscaled index saves a cycle on AMD. */
.macro look_up operation, word, bit, table, index32, index64, sum
    rorx $(\bit + 30) % 32, \word, \index32
    and $0x3fc, \index32
    \operation (\index64, \table), \sum
.endm

/* R0 is `a` rotated right by `pending`, and R1 is `b`. Leaves the new R0 unrotated in `c`. */
.macro round number, pending, a, b, b_low, b_high, c, d
    look_up mov, \a, \pending, %r12, %r8d, %r8, %r8d
    look_up xor, \a, (\pending + 8), %r13, %esi, %rsi, %r8d
    look_up xor, \a, (\pending + 24), %r15, %r10d, %r10, %r8d
    look_up xor, \a, (\pending + 16), %r14, %esi, %rsi, %r8d

    movzbl \b_low, %r9d
    mov 1024(%r12, %r9, 4), %r9d
    movzbl \b_high, %edi
    xor 2048(%r12, %rdi, 4), %r9d
    mov \b, %ebp
    shr $24, %ebp
    xor (%r12, %rbp, 4), %r9d
    rorx $16, \b, %edi
    movzbl %dil, %edi
    xor 3072(%r12, %rdi, 4), %r9d

    .if \pending
        ror $1, \a
    .endif
    rol $1, \d
    mov SUBKEYS + 32 + 8 * \number(%r12), %esi
    mov SUBKEYS + 36 + 8 * \number(%r12), %edi
    add %r8d, %esi
    add %r8d, %edi
    add %r9d, %esi
    lea (%rdi, %r9, 2), %edi
    xor %esi, \c
    xor %edi, \d
.endm

/* x ^= input word ^ whitening key, with only one step that waits for x. */
.macro take_in word, x
    mov 4 * \word(%rsi), %edi
    xor SUBKEYS + 4 * \word(%r12), %edi
    xor %edi, \x
.endm

.macro store_block pointer
    mov %eax, (\pointer)
    mov %ebx, 4(\pointer)
    mov %ecx, 8(\pointer)
    mov %edx, 12(\pointer)
.endm

function twofish_bmi2_chain
    enter_frame FRAME
    mov %rsi, STATE(%rsp)
    mov %rdx, OUT(%rsp)
    mov %rcx, IN(%rsp)
    mov %r8, BLOCKS_LEFT(%rsp)
    mov %rdi, %r12
    lea 1024(%rdi), %r13
    lea 2048(%rdi), %r14
    lea 3072(%rdi), %r15
    mov (%rsi), %eax
    mov 4(%rsi), %ebx
    mov 8(%rsi), %ecx
    mov 12(%rsi), %edx

    .p2align 4
1:  mov IN(%rsp), %rsi
    take_in 0, %eax
    take_in 1, %ebx
    take_in 2, %ecx
    take_in 3, %edx
    addq $16, IN(%rsp)

    round 0, 0, %eax, %ebx, %bl, %bh, %ecx, %edx
    round 1, 1, %ecx, %edx, %dl, %dh, %eax, %ebx
    .irp even, 2, 4, 6, 8, 10, 12, 14
        round \even, 1, %eax, %ebx, %bl, %bh, %ecx, %edx
        round (\even + 1), 1, %ecx, %edx, %dl, %dh, %eax, %ebx
    .endr

    /* Undo the last swap. The next block's first round then waits only for round 14. */
    rorx $1, %eax, %esi
    mov %ebx, %edi
    mov %ecx, %eax
    mov %edx, %ebx
    mov %esi, %ecx
    mov %edi, %edx
    xor SUBKEYS + 16(%r12), %eax
    xor SUBKEYS + 20(%r12), %ebx
    xor SUBKEYS + 24(%r12), %ecx
    xor SUBKEYS + 28(%r12), %edx

    mov OUT(%rsp), %rsi
    test %rsi, %rsi
    jz 2f
    store_block %rsi
    addq $16, OUT(%rsp)
2:  decq BLOCKS_LEFT(%rsp)
    jnz 1b

    mov STATE(%rsp), %rsi
    store_block %rsi
    leave_frame FRAME
end_function twofish_bmi2_chain
