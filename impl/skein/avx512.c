/* Skein's tree nodes and output blocks across the lanes of AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/skein/lanes.h"

#define KERNEL(words, fewest)                                                                      \
    {                                                                                              \
        .name = "avx512", .needs = CPU_AVX512, .lanes = BATCH_BLOCKS(words),                       \
        .break_even = (fewest), .nodes_stack = 22528, .output_stack = 2048,                        \
        .hash_nodes = lanes_hash_nodes, .output = lanes_output                                     \
    }

const struct skein_lanes_kernel skein_avx512[3] = {KERNEL(4, 5), KERNEL(8, 3), KERNEL(16, 2)};
