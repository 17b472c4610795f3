#include "impl/cpu.h"

#include <stddef.h>

enum {
    UP_TO_SSSE3 = CPU_X86_64 | CPU_SSSE3 | CPU_PCLMUL,
    UP_TO_AVX2 = UP_TO_SSSE3 | CPU_AVX2 | CPU_VPCLMUL | CPU_INTEL,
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

static bool is_intel(void)
{
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(0, &eax, &ebx, &ecx, &edx) && ebx == signature_INTEL_ebx;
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
    found |= is_intel() ? CPU_INTEL : 0;

    if (!cpu_has(saved, SAVES_ZMM) ||
        !cpu_has(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL))
        return found;
    return found | CPU_AVX512 | (cpu_has(ecx, bit_AVX512VBMI | bit_GFNI) ? CPU_VBMI_GFNI : 0);
}

#elif defined(SEINE_AARCH64)
#if __has_include(<sys/auxv.h>)
#include <sys/auxv.h>
#endif

static bool has_pmull(void)
{
#if defined(__linux__)
    return getauxval(AT_HWCAP) & HWCAP_PMULL;
#elif defined(__FreeBSD__)
    unsigned long features;
    return elf_aux_info(AT_HWCAP, &features, sizeof features) == 0 && features & HWCAP_PMULL;
#elif defined(__APPLE__) || defined(__ARM_FEATURE_AES)
    return true; /* every CPU that this build runs on has it */
#else
    return false;
#endif
}

cpu_features cpu_detect(void)
{
    return CPU_NEON | (has_pmull() ? CPU_PMULL : 0);
}

#elif (defined(__x86_64__) || defined(__AARCH64EL__)) && !defined(SEINE_PORTABLE_ONLY)
#error "This build leaves out the kernels for its CPU. Define SEINE_PORTABLE_ONLY to accept that."
#else

cpu_features cpu_detect(void)
{
    return 0;
}

#endif
