/*
 * AArch64 promises that an instruction's time is independent of its data only while the DIT bit is
 * set. HOLD_DIT() sets it, where the CPU has it, and restores it at the end of the enclosing block.
 */
#pragma once

#include <stdbool.h>

#if defined(__aarch64__)
#include <stdint.h>
#if __has_include(<sys/auxv.h>)
#include <sys/auxv.h>
#endif

/* By number, because assemblers know the name only when they target Armv8.4. */
#define DIT_REGISTER "s3_3_c4_c2_5"

enum {
    DIT_BIT = 1 << 24 /* in that register, and in the kernel's list of features */
};

static inline bool cpu_has_dit(void)
{
#if defined(__linux__)
    return getauxval(AT_HWCAP) & DIT_BIT;
#elif defined(__FreeBSD__)
    unsigned long features;
    return elf_aux_info(AT_HWCAP, &features, sizeof features) == 0 && features & DIT_BIT;
#elif defined(__APPLE__)
    return true; /* every Mac's CPU has it */
#else
    return false;
#endif
}

static inline bool dit_is_set(void)
{
    uint64_t value;
    __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(value));
    return value & DIT_BIT;
}

/* Returns whether it changed the bit. */
static inline bool dit_set(void)
{
    if (!cpu_has_dit() || dit_is_set())
        return false;
    /* Apple's cores need the barriers, or later instructions could start under the old value. */
    __asm__ volatile("msr " DIT_REGISTER ", %0; dsb nsh; isb"
                     :
                     : "r"((uint64_t)DIT_BIT)
                     : "memory");
    return true;
}

static inline void dit_restore(const bool *changed)
{
    if (*changed)
        __asm__ volatile("msr " DIT_REGISTER ", xzr" : : : "memory");
}

#define HOLD_DIT() __attribute__((cleanup(dit_restore), unused)) const bool changed_dit = dit_set()
#else
#define HOLD_DIT() (void)0
#endif
