/* Twofish's vector kernels on AVX2. */
#include "impl/vector/avx2.h"

#include "impl/twofish/look_up_pshufb.h"
#include "impl/twofish/mds_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_key.h"
#include "impl/twofish/vector_serial.h"

const struct block_kernel twofish_avx2 = {
    .name = "avx2",
    .needs = CPU_AVX2,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 2600,
    .stack = 3072,
    .key_stack = 2304,
    .set_key = vector_set_key,
    .prepare = prepare_rows,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
    .xts = sliced_xts,
};

const struct block_kernel twofish_avx2_serial = {
    .name = "avx2-serial",
    .needs = CPU_AVX2,
    .constant_time = true,
    .batch = SERIAL_BLOCKS,
    .cycles = 900,
    .stack = 768,
    .prepare = prepare_rows,
    .encrypt = serial_encrypt,
    .decrypt = serial_decrypt,
    .chain_stack = 768,
    .chain = serial_chain,
};
