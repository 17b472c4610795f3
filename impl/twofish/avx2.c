/* Twofish's vector kernels on AVX2. */
#include "impl/vector/avx2.h"

#include "impl/twofish/look_up_pshufb.h"
#include "impl/twofish/mds_nibbles.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

const struct block_keying twofish_avx2_keying = VECTOR_KEYING(CPU_AVX2, LARGE_STACK);
const struct block_kernel twofish_avx2 = SLICED_KERNEL(whole, "avx2", CPU_AVX2, 2600, LARGE_STACK);
const struct block_kernel twofish_avx2_half =
    SLICED_KERNEL(half, "avx2-half", CPU_AVX2, 1500, MEDIUM_STACK);
const struct block_kernel twofish_avx2_serial = SERIAL_KERNEL("avx2-serial", CPU_AVX2, 900);
