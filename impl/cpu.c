#include "impl/cpu.h"

#include <stddef.h>

enum {
    UP_TO_SSSE3 = CPU_X86_64 | CPU_SSSE3 | CPU_PCLMUL,
    UP_TO_AVX2 = UP_TO_SSSE3 | CPU_AVX2 | CPU_VPCLMUL,
    UP_TO_AVX512 = UP_TO_AVX2 | CPU_AVX512 | CPU_VBMI_GFNI,
};

const struct cpu_level cpu_levels[] = {
    {"portable", 0},          {"ssse3", UP_TO_SSSE3},         {"avx2", UP_TO_AVX2},
    {"avx512", UP_TO_AVX512}, {"neon", CPU_NEON | CPU_PMULL}, {NULL, 0},
};

#if defined(SEINE_X86_64)
#include <cpuid.h>

/* The bits of XCR0 that say the operating system saves a register file. */
enum {
    SAVES_YMM = 0x06,
    SAVES_ZMM = 0xe6,
};

static unsigned saved_registers(void)
{
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

cpu_features cpu_detect(void)
{
    cpu_features found = CPU_X86_64;
    unsigned eax, ebx, ecx, edx;

    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !cpu_has(ecx, bit_SSSE3))
        return found;
    found |= CPU_SSSE3 | (cpu_has(ecx, bit_PCLMUL) ? CPU_PCLMUL : 0);
    if (!cpu_has(ecx, bit_OSXSAVE | bit_AVX))
        return found;

    const unsigned saved = saved_registers();
    if (!cpu_has(saved, SAVES_YMM) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !cpu_has(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return found;
    found |= CPU_AVX2 | (cpu_has(ecx, bit_VPCLMULQDQ) ? CPU_VPCLMUL : 0);

    if (!cpu_has(saved, SAVES_ZMM) ||
        !cpu_has(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL))
        return found;
    return found | CPU_AVX512 | (cpu_has(ecx, bit_AVX512VBMI | bit_GFNI) ? CPU_VBMI_GFNI : 0);
}

#elif defined(SEINE_AARCH64) && defined(__linux__)
#include <sys/auxv.h>

cpu_features cpu_detect(void)
{
    return CPU_NEON | (getauxval(AT_HWCAP) & HWCAP_PMULL ? CPU_PMULL : 0);
}

#elif defined(SEINE_AARCH64)

cpu_features cpu_detect(void)
{
    return CPU_NEON;
}

#else

cpu_features cpu_detect(void)
{
    return 0;
}

#endif
