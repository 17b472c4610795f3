/*
 * Twofish's `encrypt` and `decrypt` calls through the keyed tables, for an even number of blocks.
 *
 * Two blocks hide each other's latency, and their state fills half of the registers. Compilers
 * spill some of it, or need four blocks for this speed. Nothing secret goes on the stack.
 */
#include "impl/twofish/bmi2.inc"

#define OUT 0
#define IN 8
#define MASK 16
#define BLOCKS 24
#define FRAME 40

/* sum = the XOR of four tables at the bytes of x, lowest first. %r15d holds 24. */
.macro g sum, x, x_low, x_high, table0, table1, table2, table3
    shrx %r15d, \x, %ebp
    mov \table3(%r12, %rbp, 4), \sum
    movzbl \x_low, %ebp
    xor \table0(%r12, %rbp, 4), \sum
    .ifc \x_high, none
        rorx $8, \x, %ebp
        movzbl %bpl, %ebp
    .else
        movzbl \x_high, %ebp
    .endif
    xor \table1(%r12, %rbp, 4), \sum
    rorx $16, \x, %ebp
    movzbl %bpl, %ebp
    xor \table2(%r12, %rbp, 4), \sum
.endm

/* Feeds the half (a, b) into (c, d), with the subkeys that are `keys` bytes from %r12 + %r13. */
.macro round encrypting, keys, a, a_low, a_high, b, b_low, b_high, c, d
    g %edi, \b, \b_low, \b_high, TABLE1, TABLE2, TABLE3, TABLE0
    g %esi, \a, \a_low, \a_high, TABLE0, TABLE1, TABLE2, TABLE3
    mov \keys + 4(%r12, %r13), %r14d
    lea (%r14, %rdi, 2), %r14d
    add \keys(%r12, %r13), %edi
    add %esi, %r14d
    add %esi, %edi
    .if \encrypting
        rorx $31, \d, \d
        xor %r14d, \d
        xor %edi, \c
        rorx $1, \c, \c
    .else
        rorx $31, \c, \c
        xor %edi, \c
        xor %r14d, \d
        rorx $1, \d, \d
    .endif
.endm

.macro two_rounds encrypting, first, second
    round \encrypting, \first, %eax, %al, %ah, %ebx, %bl, %bh, %ecx, %edx
    round \encrypting, \first, %r8d, %r8b, none, %r9d, %r9b, none, %r10d, %r11d
    round \encrypting, \second, %ecx, %cl, %ch, %edx, %dl, %dh, %eax, %ebx
    round \encrypting, \second, %r10d, %r10b, none, %r11d, %r11b, none, %r8d, %r9d
.endm

/* Word `word` of both blocks at %rsi, whitened. */
.macro take_in keys, word, x, y
    mov \keys + 4 * \word(%r12), \x
    mov \x, \y
    xor 4 * \word(%rsi), \x
    xor 16 + 4 * \word(%rsi), \y
.endm

.macro crypt_pairs name, encrypting, first_keys, last_keys
function \name
    enter_frame FRAME
    mov %rdi, %r12
    mov %rsi, OUT(%rsp)
    mov %rdx, IN(%rsp)
    mov %rcx, MASK(%rsp)
    mov %r8, BLOCKS(%rsp)
    mov $24, %r15d

1:  mov IN(%rsp), %rsi
    take_in \first_keys, 0, %eax, %r8d
    take_in \first_keys, 1, %ebx, %r9d
    take_in \first_keys, 2, %ecx, %r10d
    take_in \first_keys, 3, %edx, %r11d

    /* %r13 counts to zero, from either end of the 128 bytes of round keys. */
    .if \encrypting
        mov $-128, %r13
        .p2align 4
2:      two_rounds 1, (ROUND_KEYS + 128), (ROUND_KEYS + 136)
        add $16, %r13
    .else
        mov $128, %r13
        .p2align 4
2:      two_rounds 0, (ROUND_KEYS - 8), (ROUND_KEYS - 16)
        sub $16, %r13
    .endif
    jnz 2b

    gather %xmm0, %ecx, %edx, %eax, %ebx
    gather %xmm1, %r10d, %r11d, %r8d, %r9d
    vpxor \last_keys(%r12), %xmm0, %xmm0
    vpxor \last_keys(%r12), %xmm1, %xmm1
    mov MASK(%rsp), %rsi
    test %rsi, %rsi
    jz 3f
    vpxor (%rsi), %xmm0, %xmm0
    vpxor 16(%rsi), %xmm1, %xmm1
    addq $32, MASK(%rsp)
3:  mov OUT(%rsp), %rdi
    vmovdqu %xmm0, (%rdi)
    vmovdqu %xmm1, 16(%rdi)
    addq $32, OUT(%rsp)
    addq $32, IN(%rsp)
    subq $2, BLOCKS(%rsp)
    jnz 1b
    leave_frame FRAME
end_function \name
.endm

crypt_pairs twofish_bmi2_encrypt_pairs, 1, INPUT_KEYS, OUTPUT_KEYS
crypt_pairs twofish_bmi2_decrypt_pairs, 0, OUTPUT_KEYS, INPUT_KEYS
