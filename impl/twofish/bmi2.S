/*
 * Twofish's `chain` call on x86-64 with BMI2, through the keyed tables. Its addresses depend on
 * secrets.
 *
 * Latency is all that matters here, and the order of a round's instructions moves it by a tenth.
 * This order is the fastest that a search found on Ice Lake. Nothing secret goes on the stack.
 */
#include "impl/x86_64.inc"

/* Offsets in struct twofish_schedule. */
#define TABLE0 0
#define TABLE1 1024
#define TABLE2 2048
#define TABLE3 3072
#define SUBKEYS 6144

#define STATE 0
#define END_OF_INPUT 8
#define FRAME 24

/*
 * Feeds the half (a, b) into (c, d). The schedule is at %r12, and %r15d holds 24. The word b is
 * ready a cycle before a, which ends in a rotation. So g(ROL(b, 8)), in %r8d, meets the subkeys
 * while g(a) still gathers in %r10d.
 */
.macro round number, a, a_low, a_high, b, b_low, b_high, c, d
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
    mov SUBKEYS + 36 + 8 * \number(%r12), %r11d
    rorx $16, \b, %ebp
    movzbl %bpl, %ebp
    xor TABLE3(%r12, %rbp, 4), %r8d
    lea (%r11, %r8, 2), %r11d
    movzbl %r9b, %r9d
    xor TABLE2(%r12, %r9, 4), %r10d
    mov SUBKEYS + 32 + 8 * \number(%r12), %r9d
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
    xor SUBKEYS + 4 * \word(%r12), %edi
    xor %edi, \x
.endm

function twofish_bmi2_chain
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
        round \even, %eax, %al, %ah, %ebx, %bl, %bh, %ecx, %edx
        round (\even + 1), %ecx, %cl, %ch, %edx, %dl, %dh, %eax, %ebx
    .endr

    /* Undo the last swap. The next block's first round then waits only for round 14. */
    xchg %eax, %ecx
    xchg %ebx, %edx
    xor SUBKEYS + 16(%r12), %eax
    xor SUBKEYS + 20(%r12), %ebx
    xor SUBKEYS + 24(%r12), %ecx
    xor SUBKEYS + 28(%r12), %edx

    test %r14, %r14
    jz 2f
    mov %eax, (%r14)
    mov %ebx, 4(%r14)
    mov %ecx, 8(%r14)
    mov %edx, 12(%r14)
    add $16, %r14
2:  cmp END_OF_INPUT(%rsp), %r13
    jne 1b

    /* In one store, because a load that spans several has to wait until they retire. */
    mov STATE(%rsp), %rsi
    vmovd %eax, %xmm0
    vmovd %ebx, %xmm1
    vmovd %ecx, %xmm2
    vmovd %edx, %xmm3
    vpunpckldq %xmm1, %xmm0, %xmm0
    vpunpckldq %xmm3, %xmm2, %xmm2
    vpunpcklqdq %xmm2, %xmm0, %xmm0
    vmovdqu %xmm0, (%rsi)
    leave_frame FRAME
end_function twofish_bmi2_chain
