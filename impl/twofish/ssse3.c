/* Twofish's vector kernels on SSSE3. */
#include "impl/vector/ssse3.h"

#define STEPS 8
#define SKEW_SETS true

#include "impl/twofish/look_up_pshufb.h"
#include "impl/twofish/mds_doubling.h"
#include "impl/twofish/mds_words.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

const struct block_keying twofish_ssse3_keying = VECTOR_KEYING(CPU_SSSE3, LARGE_STACK);
const struct block_kernel twofish_ssse3 =
    SLICED_KERNEL(whole, "ssse3", CPU_SSSE3, 2500, LARGE_STACK);
const struct block_kernel twofish_ssse3_half =
    SLICED_KERNEL(half, "ssse3-half", CPU_SSSE3, 1600, MEDIUM_STACK);
const struct block_kernel twofish_ssse3_serial = SERIAL_KERNEL("ssse3-serial", CPU_SSSE3, 1080);
