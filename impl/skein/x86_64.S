/*
 * Serial Skein on x86-64: skein_compress_function for each size. Compilers differ widely on this
 * code, because the state only just fits the registers.
 *
 * The rounds are fully unrolled, so the permutation is a renaming and every subkey word is a
 * memory operand. Word N-2 of one subkey is word N-3 of the next, so key plus tweak is summed
 * once for both, and for Skein-512 those sums repeat after nine.
 */
#include "impl/x86_64.inc"

/* The frame. Everything below TWEAK is secret, and wiped on return. */
#define KEY 0     /* the extended key: up to 17 words */
#define KEYED 136 /* key word plus tweak word, by subkey: up to 22 words */
#define SPARE 312 /* word 0 of Skein-1024's state, for which no register is left */
#define PARKED 320
#define TWEAK 336 /* 2 words */
#define CHAIN_POINTER 360
#define TWEAK_POINTER 368
#define BLOCK 376
#define BLOCKS_LEFT 384
#define STEP 392
#define FRAME 408

/* Not #define: in a macro without parameters, Apple's assembler reads $0 to $9 as arguments. */
    .set key_parity, 0x1bd11bdaa9fc1a22
    .set ubi_first_bit, 62

/* Adds subkey number `subkey` to the state, and counts it. */
.macro add_subkey first, others:vararg
    .if words == 16
        mov \first, PARKED(%rsp)
        mov KEY + 8 * (subkey % 17)(%rsp), \first
        add \first, SPARE(%rsp)
        mov PARKED(%rsp), \first
    .endif
    .set i, words / 16
    .irp x, \first, \others
        .if i == words - 3 || i == words - 2
            add KEYED + 8 * ((subkey + i - (words - 3)) % keyed_words)(%rsp), \x
        .elseif i < words - 1 || subkey == 0
            add KEY + 8 * ((subkey + i) % (words + 1))(%rsp), \x
        .elseif words != 8
            add KEY + 8 * ((subkey + i) % (words + 1))(%rsp), \x
            add $subkey, \x
        .else
            /* Off the critical path, which measures faster only at this size. */
            mov KEY + 8 * ((subkey + i) % (words + 1))(%rsp), %rax
            add $subkey, %rax
            add %rax, \x
        .endif
        .set i, i + 1
    .endr
    .set subkey, subkey + 1
.endm

/* Two MIX steps. */
.macro round256 a0, b0, a1, b1, r0, r1
    add \b0, \a0
    rol $\r0, \b0
    add \b1, \a1
    rol $\r1, \b1
    xor \a0, \b0
    xor \a1, \b1
.endm

.macro eight_rounds256 x0, x1, x2, x3
    round256 \x0, \x1, \x2, \x3, 14, 16
    round256 \x0, \x3, \x2, \x1, 52, 57
    round256 \x0, \x1, \x2, \x3, 23, 40
    round256 \x0, \x3, \x2, \x1, 5, 37
    add_subkey \x0, \x1, \x2, \x3
    round256 \x0, \x1, \x2, \x3, 25, 33
    round256 \x0, \x3, \x2, \x1, 46, 12
    round256 \x0, \x1, \x2, \x3, 58, 22
    round256 \x0, \x3, \x2, \x1, 32, 32
    add_subkey \x0, \x1, \x2, \x3
.endm

.macro round512 a0, b0, a1, b1, a2, b2, a3, b3, r0, r1, r2, r3
    round256 \a0, \b0, \a1, \b1, \r0, \r1
    round256 \a2, \b2, \a3, \b3, \r2, \r3
.endm

.macro eight_rounds512 x0, x1, x2, x3, x4, x5, x6, x7
    round512 \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7, 46, 36, 19, 37
    round512 \x2, \x1, \x4, \x7, \x6, \x5, \x0, \x3, 33, 27, 14, 42
    round512 \x4, \x1, \x6, \x3, \x0, \x5, \x2, \x7, 17, 49, 36, 39
    round512 \x6, \x1, \x0, \x7, \x2, \x5, \x4, \x3, 44, 9, 54, 56
    add_subkey \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7
    round512 \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7, 39, 30, 34, 24
    round512 \x2, \x1, \x4, \x7, \x6, \x5, \x0, \x3, 13, 50, 10, 17
    round512 \x4, \x1, \x6, \x3, \x0, \x5, \x2, \x7, 25, 29, 39, 43
    round512 \x6, \x1, \x0, \x7, \x2, \x5, \x4, \x3, 8, 35, 56, 22
    add_subkey \x0, \x1, \x2, \x3, \x4, \x5, \x6, \x7
.endm

/* Each round takes two lines. */
.macro eight_rounds1024 x1, x2, x3, x4, x5, x6, x7, x8, x9, xa, xb, xc, xd, xe, xf
    round512 SPARE(%rsp), \x1, \x2, \x3, \x4, \x5, \x6, \x7, 24, 13, 8, 47
    round512 \x8, \x9, \xa, \xb, \xc, \xd, \xe, \xf, 8, 17, 22, 37
    round512 SPARE(%rsp), \x9, \x2, \xd, \x6, \xb, \x4, \xf, 38, 19, 10, 55
    round512 \xa, \x7, \xc, \x3, \xe, \x5, \x8, \x1, 49, 18, 23, 52
    round512 SPARE(%rsp), \x7, \x2, \x5, \x4, \x3, \x6, \x1, 33, 4, 51, 13
    round512 \xc, \xf, \xe, \xd, \x8, \xb, \xa, \x9, 34, 41, 59, 17
    round512 SPARE(%rsp), \xf, \x2, \xb, \x6, \xd, \x4, \x9, 5, 20, 48, 41
    round512 \xe, \x1, \x8, \x5, \xa, \x3, \xc, \x7, 47, 28, 16, 25
    add_subkey \x1, \x2, \x3, \x4, \x5, \x6, \x7, \x8, \x9, \xa, \xb, \xc, \xd, \xe, \xf
    round512 SPARE(%rsp), \x1, \x2, \x3, \x4, \x5, \x6, \x7, 41, 9, 37, 31
    round512 \x8, \x9, \xa, \xb, \xc, \xd, \xe, \xf, 12, 47, 44, 30
    round512 SPARE(%rsp), \x9, \x2, \xd, \x6, \xb, \x4, \xf, 16, 34, 56, 51
    round512 \xa, \x7, \xc, \x3, \xe, \x5, \x8, \x1, 4, 53, 42, 41
    round512 SPARE(%rsp), \x7, \x2, \x5, \x4, \x3, \x6, \x1, 31, 44, 47, 46
    round512 \xc, \xf, \xe, \xd, \x8, \xb, \xa, \x9, 19, 42, 44, 25
    round512 SPARE(%rsp), \xf, \x2, \xb, \x6, \xd, \x4, \x9, 9, 48, 35, 52
    round512 \xe, \x1, \x8, \x5, \xa, \x3, \xc, \x7, 23, 31, 37, 20
    add_subkey \x1, \x2, \x3, \x4, \x5, \x6, \x7, \x8, \x9, \xa, \xb, \xc, \xd, \xe, \xf
.endm

/* Extends the key and the tweak for the next block. Every register is free here. */
.macro extend_key
    mov TWEAK(%rsp), %rsi
    mov TWEAK + 8(%rsp), %rdi
    add STEP(%rsp), %rsi
    mov %rsi, TWEAK(%rsp)
    mov %rsi, %rcx
    xor %rdi, %rcx

    movabs $key_parity, %rax
    .set i, 0
    .rept words
        xor KEY + 8 * i(%rsp), %rax
        .set i, i + 1
    .endr
    mov %rax, KEY + 8 * words(%rsp)

    .set i, 0
    .rept (keyed_words + 2) / 3
        .irp tweak, %rsi, %rdi, %rcx
            .if i < keyed_words
                mov KEY + 8 * ((i + words - 3) % (words + 1))(%rsp), %rax
                add \tweak, %rax
                mov %rax, KEYED + 8 * i(%rsp)
            .endif
            .set i, i + 1
        .endr
    .endr
    btr $ubi_first_bit, %rdi
    mov %rdi, TWEAK + 8(%rsp)
.endm

/* `first` holds the block's address until its own turn comes. */
.macro load_block first, others:vararg
    mov BLOCK(%rsp), \first
    .if words == 16
        mov (\first), %rbx
        mov %rbx, SPARE(%rsp)
    .endif
    .set i, words / 16 + 1
    .irp x, \others
        mov 8 * i(\first), \x
        .set i, i + 1
    .endr
    mov 8 * (words / 16)(\first), \first
.endm

/* The state XOR the block is the next key. */
.macro feed_forward first, others:vararg
    mov \first, PARKED(%rsp)
    mov BLOCK(%rsp), \first
    .set i, words / 16 + 1
    .irp x, \others
        xor 8 * i(\first), \x
        mov \x, KEY + 8 * i(%rsp)
        .set i, i + 1
    .endr
    mov PARKED(%rsp), %rbx
    xor 8 * (words / 16)(\first), %rbx
    mov %rbx, KEY + 8 * (words / 16)(%rsp)
    .if words == 16
        mov SPARE(%rsp), %rbx
        xor (\first), %rbx
        mov %rbx, KEY(%rsp)
    .endif
    add $8 * words, \first
    mov \first, BLOCK(%rsp)
.endm

/* Word by word, so that the next reader's loads are forwarded from these stores. */
.macro copy_words count, from, from_base, to, to_base
    .set i, 0
    .rept \count
        mov \from + 8 * i(\from_base), %rax
        mov %rax, \to + 8 * i(\to_base)
        .set i, i + 1
    .endr
.endm

.macro compress_function name, bits, distinct_keyed_words, repeats, state:vararg
    .set words, \bits / 64
    .set keyed_words, \distinct_keyed_words
    function \name
    enter_frame FRAME
    mov %rdi, CHAIN_POINTER(%rsp)
    mov %rsi, TWEAK_POINTER(%rsp)
    mov %rdx, BLOCK(%rsp)
    mov %rcx, BLOCKS_LEFT(%rsp)
    mov %r8, STEP(%rsp)
    copy_words words, 0, %rdi, KEY, %rsp
    copy_words 2, 0, %rsi, TWEAK, %rsp

    .p2align 4
1:  extend_key
    load_block \state
    .set subkey, 0
    add_subkey \state
    .rept \repeats
        eight_rounds\bits \state
    .endr
    feed_forward \state
    decq BLOCKS_LEFT(%rsp)
    jnz 1b

    mov CHAIN_POINTER(%rsp), %rdi
    mov TWEAK_POINTER(%rsp), %rsi
    copy_words words, KEY, %rsp, 0, %rdi
    copy_words 2, TWEAK, %rsp, 0, %rsi
    pxor %xmm0, %xmm0
    .set i, 0
    .rept TWEAK / 16
        movups %xmm0, 16 * i(%rsp)
        .set i, i + 1
    .endr
    leave_frame FRAME
    end_function \name
.endm

compress_function skein256_x86_64, 256, 15, 9, %r8, %r9, %r10, %r11
compress_function skein512_x86_64, 512, 9, 9, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
compress_function skein1024_x86_64, 1024, 22, 10, %rax, %rbx, %rcx, %rdx, %rsi, %rdi, %rbp, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
