/* Skein's tree nodes and output blocks across the lanes of AVX-512. */
#include "impl/vector/avx512.h"

#define KERNELS skein_avx512
#define KERNEL_NAME "avx512"
#define KERNEL_NEEDS CPU_AVX512
#define BREAK_EVEN_256 5
#define BREAK_EVEN_512 3
#define BREAK_EVEN_1024 2
#include "impl/skein/lanes.h"
