/* Skein's tree nodes and output blocks across the lanes of AVX2. */
#include "impl/vector/avx2.h"

#define KERNELS skein_avx2
#define KERNEL_NAME "avx2"
#define KERNEL_NEEDS CPU_AVX2
#define BREAK_EVEN_256 3
#define BREAK_EVEN_512 2
#define BREAK_EVEN_1024 2
#include "impl/skein/lanes.h"
