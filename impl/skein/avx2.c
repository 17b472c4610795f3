/* Skein's tree nodes and output blocks across the lanes of AVX2. */
#include "impl/vector/avx2.h"

#include "impl/skein/lanes.h"

#define KERNEL(words, fewest)                                                                      \
    {                                                                                              \
        .name = "avx2", .needs = CPU_AVX2, .lanes = BATCH_BLOCKS(words), .break_even = (fewest),   \
        .nodes_stack = 7168, .output_stack = 2048, .hash_nodes = lanes_hash_nodes,                 \
        .output = lanes_output                                                                     \
    }

const struct skein_lanes_kernel skein_avx2[3] = {KERNEL(4, 3), KERNEL(8, 2), KERNEL(16, 2)};
