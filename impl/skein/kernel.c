#include "impl/skein/kernel.h"

#if defined(SEINE_X86_64)
skein_compress_function skein256_x86_64, skein512_x86_64, skein1024_x86_64;

static const struct skein_serial_kernel skein_halves[SKEIN_SIZES] = {
    [1] = {"avx512-serial", QUICK_AVX512, SMALL_STACK, skein512_halves, false},
    [2] = {"avx512-serial", QUICK_AVX512, SMALL_STACK, skein1024_halves, false},
};

static const struct skein_serial_kernel skein_x86_64[SKEIN_SIZES] = {
    {"x86-64", CPU_X86_64, SMALL_STACK, skein256_x86_64, true},
    {"x86-64", CPU_X86_64, SMALL_STACK, skein512_x86_64, true},
    {"x86-64", CPU_X86_64, SMALL_STACK, skein1024_x86_64, true},
};

const struct skein_serial_kernel *const skein_serial_kernels[] = {skein_halves, skein_x86_64,
                                                                  skein_portable, NULL};
const struct skein_lanes_kernel *const skein_lanes_kernels[] = {skein_avx512, skein_avx2_five,
                                                                skein_avx2, NULL};
#else
const struct skein_serial_kernel *const skein_serial_kernels[] = {skein_portable, NULL};
const struct skein_lanes_kernel *const skein_lanes_kernels[] = {NULL};
#endif

void skein_plan_init(struct skein_plan *plan, size_t size, cpu_features cpu)
{
    const size_t index = skein_size_index(size);
    *plan = (struct skein_plan){.size = size};
    for (size_t i = 0; !plan->serial && skein_serial_kernels[i]; i++) {
        const struct skein_serial_kernel *kernel = &skein_serial_kernels[i][index];
        if (kernel->compress && cpu_has(cpu, kernel->needs))
            plan->serial = kernel;
    }
    for (size_t i = 0; skein_lanes_kernels[i]; i++) {
        const struct skein_lanes_kernel *kernel = &skein_lanes_kernels[i][index];
        if (kernel->lanes > 0 && cpu_has(cpu, kernel->needs))
            *(plan->lanes ? &plan->fewer_lanes : &plan->lanes) = kernel;
    }
}
