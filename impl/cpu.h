/* Which instruction sets the processor and the operating system support. */
#pragma once

#include <stdbool.h>

/* A set of cpu_feature bits. */
typedef unsigned cpu_features;

enum cpu_feature {
    CPU_X86_64 = 1 << 0,
    CPU_SSSE3 = 1 << 1,
    CPU_PCLMUL = 1 << 2,
    CPU_AVX2 = 1 << 3, /* with BMI1 and BMI2 */
    CPU_VPCLMUL = 1 << 4,
    CPU_AVX512 = 1 << 5, /* F, BW, DQ and VL */
    CPU_VBMI_GFNI = 1 << 6,
    CPU_NEON = 1 << 7,
    CPU_PMULL = 1 << 8,
    /* No instruction, but a maker: some kernels gain on Intel's cores alone. Only with AVX2. */
    CPU_INTEL = 1 << 9,
};

/* A value of the `cpu` setting, and the features that it leaves on. */
struct cpu_level {
    const char *name;
    cpu_features allows;
};

/* Ends with a NULL name. */
extern const struct cpu_level cpu_levels[];

cpu_features cpu_detect(void);

static inline bool cpu_has(cpu_features available, cpu_features needed)
{
    return (available & needed) == needed;
}
