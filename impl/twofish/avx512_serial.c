/*
 * Twofish's serial kernel on AVX-512 with VBMI and GFNI. All but its look-ups work on 32-byte
 * vectors, which a CPU runs more of at once.
 */
#include "impl/vector/avx2.h"

#include "impl/twofish/packed.h"

ALWAYS_INLINE __m512i widen(vec x)
{
    return _mm512_castsi256_si512((__m256i)x);
}

ALWAYS_INLINE vec narrow(__m512i x)
{
    return (vec)_mm512_castsi512_si256(x);
}

PACKED_CALLS(serial, 1);

/* The halves stay apart from one block to the next, as in vector_serial.h. */
static void serial_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    const vec first_keys = vec_broadcast(input_keys(schedule, true));
    const vec last_keys = vec_broadcast(input_keys(schedule, false));
    vec results[2] = {vec_broadcast(state) ^ last_keys};
    vec32 halves[1][2], added[2];

    split_blocks(halves[0], results[0], results[0], true);
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += TWOFISH_BLOCK) {
        const vec block = vec_broadcast(in + at) ^ first_keys ^ last_keys;
        split_blocks(added, block, block, true);
        halves[0][0] ^= added[0];
        halves[0][1] ^= added[1];
        packed_rounds(schedule, true, halves, 1);
        join_blocks(results, halves[0], true);
        if (out)
            vec_store_lane(out + at, results[0] ^ last_keys);
    }
    vec_store_lane(state, results[0] ^ last_keys);
}

const struct block_kernel twofish_avx512_serial = {PACKED_KERNEL(serial, "avx512-serial", 580),
                                                   .chain = serial_chain};
