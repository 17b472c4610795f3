/* What every x86-64 assembly file needs: CET marks, a non-executable stack, function frames. */

#include <cet.h>

    .section .note.GNU-stack, "", @progbits
    .text

.macro function name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 6
\name:
    .cfi_startproc
    _CET_ENDBR
.endm

.macro end_function name
    ret
    .cfi_endproc
    .size \name, . - \name
.endm

/* Saves the callee-saved registers and reserves `bytes` of stack. */
.macro enter_frame bytes
    .irp register, rbx, rbp, r12, r13, r14, r15
        push %\register
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %\register, 0
    .endr
    sub $\bytes, %rsp
    .cfi_adjust_cfa_offset \bytes
.endm

.macro leave_frame bytes
    add $\bytes, %rsp
    .cfi_adjust_cfa_offset -\bytes
    .irp register, r15, r14, r13, r12, rbp, rbx
        pop %\register
        .cfi_adjust_cfa_offset -8
        .cfi_restore %\register
    .endr
.endm
