#include "tests/support/private_stack.h"

#if defined(__x86_64__) && !defined(__ILP32__)

/* Windows and musl have no makecontext(). The 32 bytes are the home space of a Windows call. */
static void switch_and_call(const uint8_t *top, void (*function)(void))
{
    static uintptr_t stack_pointer, frame_pointer;
    __asm__ volatile("mov %%rsp, %[stack]\n"
                     "mov %%rbp, %[frame]\n"
                     "lea -32(%[top]), %%rsp\n"
                     ".irp name, ebx, ecx, edx, esi, edi, ebp\n"
                     "    xor %%\\name, %%\\name\n"
                     ".endr\n"
                     ".irp number, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "    xor %%r\\number, %%r\\number\n"
                     ".endr\n"
                     ".irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "    pxor %%xmm\\number, %%xmm\\number\n"
                     ".endr\n"
                     "call *%[function]\n"
                     "mov %[frame], %%rbp\n"
                     "mov %[stack], %%rsp\n"
                     : [stack] "+m"(stack_pointer), [frame] "+m"(frame_pointer), [top] "+c"(top),
                       [function] "+a"(function)
                     :
                     : "rbx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "cc",
                       "memory");
}

#ifdef _WIN32
#include <windows.h>

/* Microsoft's stack probes take the stack's bounds from the thread's information block. */
void run_on_stack(uint8_t *stack, size_t size, void (*function)(void))
{
    NT_TIB *thread;
    __asm__("mov %%gs:0x30, %0" : "=r"(thread)); /* gcc 12 warns about NtCurrentTeb() */
    void *base = thread->StackBase, *limit = thread->StackLimit;

    thread->StackBase = stack + size;
    thread->StackLimit = stack;
    switch_and_call(stack + size, function);
    thread->StackBase = base;
    thread->StackLimit = limit;
}
#else
void run_on_stack(uint8_t *stack, size_t size, void (*function)(void))
{
    switch_and_call(stack + size, function);
}
#endif

#elif defined(__aarch64__)

/* musl has no makecontext(), and macOS has deprecated it. x18 belongs to the system. */
void run_on_stack(uint8_t *stack, size_t size, void (*function)(void))
{
    register uint8_t *top __asm__("x0") = stack + size;
    register void (*callee)(void) __asm__("x1") = function;
    __asm__ volatile("mov x2, sp\n"
                     "stp x2, x29, [x0, -16]!\n"
                     "mov sp, x0\n"
                     ".irp number, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29\n"
                     "    mov x\\number, 0\n"
                     ".endr\n"
                     ".irp number, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "    movi d\\number, 0\n"
                     ".endr\n"
                     "blr x1\n"
                     "ldp x2, x29, [sp]\n"
                     "mov sp, x2\n"
                     : "+r"(top), "+r"(callee)
                     :
                     : "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13",
                       "x14", "x15", "x16", "x17", "x19", "x20", "x21", "x22", "x23", "x24", "x25",
                       "x26", "x27", "x28", "x30", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7",
                       "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18",
                       "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29",
                       "v30", "v31", "cc", "memory");
}

#else
#include <stdbool.h>
#include <stdlib.h>
#include <ucontext.h>

void run_on_stack(uint8_t *stack, size_t size, void (*function)(void))
{
    static ucontext_t pristine, caller, callee;
    static bool has_pristine;

    if (!has_pristine && getcontext(&pristine) != 0)
        abort();
    has_pristine = true;
    callee = pristine;
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, function, 0);
    if (swapcontext(&caller, &callee) != 0)
        abort();
}

#endif
