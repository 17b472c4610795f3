/* Twofish's vector kernels on SSSE3. */
#include "impl/vector/ssse3.h"

#include "impl/twofish/look_up_pshufb.h"
#include "impl/twofish/mds_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_key.h"
#include "impl/twofish/vector_serial.h"

const struct block_kernel twofish_ssse3 = {
    .name = "ssse3",
    .needs = CPU_SSSE3,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 2700,
    .stack = 2048,
    .key_stack = 2048,
    .set_key = vector_set_key,
    .prepare = prepare_rows,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
    .xts = sliced_xts,
};

const struct block_kernel twofish_ssse3_serial = {
    .name = "ssse3-serial",
    .needs = CPU_SSSE3,
    .constant_time = true,
    .batch = SERIAL_BLOCKS,
    .cycles = 1200,
    .stack = 768,
    .prepare = prepare_rows,
    .encrypt = serial_encrypt,
    .decrypt = serial_decrypt,
    .chain_stack = 768,
    .chain = serial_chain,
};
