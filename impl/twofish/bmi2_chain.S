/*
 * Twofish's `chain` call through the keyed tables.
 *
 * Latency is all that matters here, and the order of a round's instructions moves it by a tenth.
 * A search found one order on AMD's Zen 3 and another on Intel's Ice Lake, and each is slower on
 * the other CPU. A round feeds the half (a, b) into (c, d). Nothing secret goes on the stack.
 */
#include "impl/twofish/bmi2.inc"

#define STATE 0
#define END_OF_INPUT 8
#define FRAME 24

/* g(a) gathers in %ebp, and g(ROL(b, 8)) in %edi. */
.macro amd_round number, a, a_low, a_high, b, b_low, b_high, c, d
    movzbl \a_low, %r11d
    movzbl \a_high, %ebp
    movzbl \b_high, %edi
    movzbl \b_low, %r10d
    rorx $16, \a, %r9d
    mov \a, %r8d
    shr $24, %r8d
    movzbl %r9b, %r9d
    rorx $16, \b, %esi
    rol $1, \d

    mov TABLE1(%r12, %rbp, 4), %ebp
    xor TABLE0(%r12, %r11, 4), %ebp
    xor TABLE3(%r12, %r8, 4), %ebp
    xor TABLE2(%r12, %r9, 4), %ebp

    movzbl %sil, %esi
    mov TABLE3(%r12, %rsi, 4), %esi
    mov TABLE2(%r12, %rdi, 4), %edi
    mov \b, %r11d
    xor TABLE1(%r12, %r10, 4), %esi
    shr $24, %r11d
    mov ROUND_KEYS + 8 * \number(%r12), %r8d
    add %ebp, %r8d
    mov ROUND_KEYS + 4 + 8 * \number(%r12), %r9d
    add %ebp, %r9d
    xor TABLE0(%r12, %r11, 4), %edi
    xor %esi, %edi

    lea (%r9, %rdi, 2), %r9d
    xor %r9d, \d
    add %edi, %r8d
    xor %r8d, \c
    ror $1, \c
.endm

/*
 * %r15d holds 24. The word b is ready a cycle before a, which ends in a rotation. So g(ROL(b, 8)),
 * in %r8d, meets the subkeys while g(a) still grows in %r10d.
 */
.macro intel_round number, a, a_low, a_high, b, b_low, b_high, c, d
    shrx %r15d, \b, %r8d
    mov TABLE0(%r12, %r8, 4), %r8d
    rorx $16, \a, %r9d
    shrx %r15d, \a, %r10d
    movzbl \b_high, %ebp
    movzbl \b_low, %r11d
    xor TABLE1(%r12, %r11, 4), %r8d
    movzbl \a_low, %r11d
    xor TABLE2(%r12, %rbp, 4), %r8d
    mov TABLE3(%r12, %r10, 4), %r10d
    xor TABLE0(%r12, %r11, 4), %r10d
    mov ROUND_KEYS + 4 + 8 * \number(%r12), %r11d
    rorx $16, \b, %ebp
    movzbl %bpl, %ebp
    xor TABLE3(%r12, %rbp, 4), %r8d
    lea (%r11, %r8, 2), %r11d
    movzbl %r9b, %r9d
    xor TABLE2(%r12, %r9, 4), %r10d
    mov ROUND_KEYS + 8 * \number(%r12), %r9d
    rorx $31, \d, \d
    rorx $8, \a, %ebp
    movzbl %bpl, %ebp
    xor TABLE1(%r12, %rbp, 4), %r10d
    add %r8d, %r9d
    add %r10d, %r11d
    xor %r11d, \d
    add %r10d, %r9d
    xor %r9d, \c
    rorx $1, \c, \c
.endm

/* x ^= input word ^ whitening key, with only one step that waits for x. */
.macro take_in word, x
    mov 4 * \word(%r13), %edi
    xor INPUT_KEYS + 4 * \word(%r12), %edi
    xor %edi, \x
.endm

.macro chain name, round
function \name
    enter_frame FRAME
    mov %rsi, STATE(%rsp)
    mov %rdi, %r12
    mov %rcx, %r13 /* in */
    mov %rdx, %r14 /* out */
    shl $4, %r8
    add %r13, %r8
    mov %r8, END_OF_INPUT(%rsp)
    mov $24, %r15d
    mov (%rsi), %eax
    mov 4(%rsi), %ebx
    mov 8(%rsi), %ecx
    mov 12(%rsi), %edx

    .p2align 4
1:  take_in 0, %eax
    take_in 1, %ebx
    take_in 2, %ecx
    take_in 3, %edx
    add $16, %r13

    .irp even, 0, 2, 4, 6, 8, 10, 12, 14
        \round \even, %eax, %al, %ah, %ebx, %bl, %bh, %ecx, %edx
        \round (\even + 1), %ecx, %cl, %ch, %edx, %dl, %dh, %eax, %ebx
    .endr

    /* Undo the last swap. The next block's first round then waits only for round 14. */
    xchg %eax, %ecx
    xchg %ebx, %edx
    xor OUTPUT_KEYS(%r12), %eax
    xor OUTPUT_KEYS + 4(%r12), %ebx
    xor OUTPUT_KEYS + 8(%r12), %ecx
    xor OUTPUT_KEYS + 12(%r12), %edx

    test %r14, %r14
    jz 2f
    mov %eax, (%r14)
    mov %ebx, 4(%r14)
    mov %ecx, 8(%r14)
    mov %edx, 12(%r14)
    add $16, %r14
2:  cmp END_OF_INPUT(%rsp), %r13
    jne 1b

    mov STATE(%rsp), %rsi
    gather %xmm0, %eax, %ebx, %ecx, %edx
    vmovdqu %xmm0, (%rsi)
    leave_frame FRAME
end_function \name
.endm

chain twofish_bmi2_chain, amd_round
chain twofish_bmi2_intel_chain, intel_round
