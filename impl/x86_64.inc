/*
 * All that x86-64 assembly must know of its system: ELF, Mach-O or Windows.
 *
 * A function takes up to five arguments, in %rdi, %rsi, %rdx, %rcx and %r8 on every system. Between
 * enter_frame and leave_frame it may use every general register, and %xmm0 to %xmm5.
 */
#if defined(_WIN64) || defined(__CYGWIN__)
#define WINDOWS_ABI
#elif defined(__ELF__)
#include <cet.h>
    .section .note.GNU-stack, "", @progbits
#elif !defined(__MACH__)
#error "impl/x86_64.inc does not know this system's object format"
#endif

    .text

#ifdef WINDOWS_ABI

/* The bytes above a return address, which belong to the callee. */
#define HOME_SPACE 32
#define CALLEE_SAVED rdi, rsi, rbx, rbp, r12, r13, r14, r15
#define CALLEE_SAVED_REVERSED r15, r14, r13, r12, rbp, rbx, rsi, rdi

.macro function name
    .globl \name
    .def \name; .scl 2; .type 32; .endef
    .p2align 6
    .seh_proc \name
\name:
.endm

.macro end_function name
    ret
    .seh_endproc
.endm

.macro save register
    push %\register
    .seh_pushreg %\register
.endm

.macro restore register
    pop %\register
.endm

.macro reserve_stack bytes
    sub $\bytes, %rsp
    .seh_stackalloc \bytes
    .seh_endprologue
.endm

.macro release_stack bytes
    add $\bytes, %rsp
.endm

#else

#define HOME_SPACE 0
#define CALLEE_SAVED rbx, rbp, r12, r13, r14, r15
#define CALLEE_SAVED_REVERSED r15, r14, r13, r12, rbp, rbx

.macro function name
    .p2align 6
#ifdef __MACH__
    .globl _\name
    .private_extern _\name
_\name:
    .cfi_startproc
#else
    .globl \name
    .hidden \name
    .type \name, @function
\name:
    .cfi_startproc
    _CET_ENDBR
#endif
.endm

.macro end_function name
    ret
    .cfi_endproc
#ifdef __ELF__
    .size \name, . - \name
#endif
.endm

.macro save register
    push %\register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %\register, 0
.endm

.macro restore register
    pop %\register
    .cfi_adjust_cfa_offset -8
    .cfi_restore %\register
.endm

.macro reserve_stack bytes
    sub $\bytes, %rsp
    .cfi_adjust_cfa_offset \bytes
.endm

.macro release_stack bytes
    add $\bytes, %rsp
    .cfi_adjust_cfa_offset -\bytes
.endm

#endif

/* Compilers for Windows spill these whatever they hold: for a variadic call, or to align a frame. */
.macro clear_scratch_registers
#ifdef WINDOWS_ABI
    .irp register, eax, ecx, edx, r8d, r9d, r10d, r11d
        xor %\register, %\register
    .endr
    .irp number, 0, 1, 2, 3, 4, 5
        pxor %xmm\number, %xmm\number
    .endr
#endif
.endm

/* Saves the callee-saved registers and reserves `bytes` of stack. */
.macro enter_frame bytes
    .irp register, CALLEE_SAVED
        save \register
    .endr
    reserve_stack \bytes
#ifdef WINDOWS_ABI
    mov %rcx, %rdi
    mov %rdx, %rsi
    mov %r8, %rdx
    mov %r9, %rcx
    /* The fifth is above eight registers, the return address and the home space. */
    mov \bytes + 8 * 8 + 8 + HOME_SPACE(%rsp), %r8
#endif
.endm

.macro leave_frame bytes
    clear_scratch_registers
    release_stack \bytes
    .irp register, CALLEE_SAVED_REVERSED
        restore \register
    .endr
.endm
