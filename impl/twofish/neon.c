/* Twofish's vector kernels on NEON. */
#include "impl/vector/neon.h"

#define PREPARE_SBOXES NULL
/* Arm's cores are short of dispatch slots, and sets that stay in step share the S-boxes' loads. */
#define SKEW_SETS false
#define SERIAL_BLOCKS 1

#include "impl/twofish/mds_doubling.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

/* TBL gives zero past its 64 entries. A chain of TBX would save the XORs, but is slower. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    vec y[MAX_SETS] = {0};
    UNROLLED
    for (size_t first = 0; first < 256; first += 64) {
        const uint8x16x4_t quarter = vld1q_u8_x4(schedule->sboxes[box] + first);
        UNROLLED
        for (size_t i = 0; i < count; i++)
            y[i] ^= (vec)vqtbl4q_u8(quarter, (uint8x16_t)(planes[i] ^ (uint8_t)first));
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = y[i];
}

/*
 * One block would wait longer for the 1 KiB of S-boxes than for the steps of q_nibbles.h. A TBL of
 * 32 entries holds a box of q0 and the same of q1, and bit 4 of each nibble says which it meets.
 */
static void prepare_nibble_boxes(void *schedule)
{
    struct twofish_schedule *self = schedule;
    struct twofish_nibble_boxes *boxes = &self->nibble_boxes;
    struct q_tables tables;

    derive_q_tables(&tables);
    for (size_t q = 0; q < 2; q++) {
        const struct q_step *inner = &tables.inner[q], *outer = &tables.outer[q];
        /* The inner step passes bit 4 on to the outer one. */
        const vec steps[3][3] = {
            {inner->high | (uint8_t)(q << 4), inner->low.first, inner->low.second},
            {outer->high, outer->low.first, outer->low.second},
            {tables.last_high[q], tables.last_low[q]},
        };
        for (size_t i = 0; i < 9; i++)
            vec_store(boxes->steps[i / 3][i % 3] + 16 * q, steps[i / 3][i % 3]);
    }
    for (size_t stage = 0; stage <= self->key_words; stage++) {
        const vec choice = (vec)vec_repeat32(load_le32(twofish_q_choice[stage]) << 4);
        const struct mixed key =
            mix_bytes((vec)vec_repeat32(stage < self->key_words ? self->sbox_key[stage] : 0));
        vec_store(boxes->keys[stage][0], key.first | choice);
        vec_store(boxes->keys[stage][1], key.second | choice);
    }
}

ALWAYS_INLINE vec look_up_32(const uint8_t table[32], vec x)
{
    return (vec)vqtbl2q_u8(vld1q_u8_x2(table), (uint8x16_t)x);
}

ALWAYS_INLINE struct mixed inner_step(const struct twofish_nibble_boxes *boxes, struct mixed x)
{
    const vec a = look_up_32(boxes->steps[0][0], x.first);
    return (struct mixed){a ^ look_up_32(boxes->steps[0][1], x.second),
                          a ^ look_up_32(boxes->steps[0][2], x.second)};
}

ALWAYS_INLINE struct mixed outer_step(const struct twofish_nibble_boxes *boxes, struct mixed x,
                                      const uint8_t key[2][16])
{
    const vec a = look_up_32(boxes->steps[1][0], x.second);
    return (struct mixed){
        vec_opaque(a ^ vec_load(key[0])) ^ look_up_32(boxes->steps[1][1], x.first),
        vec_opaque(a ^ vec_load(key[1])) ^ look_up_32(boxes->steps[1][2], x.first)};
}

/* Passes byte i of each word through keyed S-box i. */
ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    const struct twofish_nibble_boxes *boxes = &schedule->nibble_boxes;
    const uint8_t(*entry)[16] = boxes->keys[schedule->key_words];
    const struct mixed low = mix_low(vec_low_nibbles(words));
    struct mixed x = {vec_opaque(words >> 4 ^ vec_load(entry[0])) ^ low.first,
                      vec_opaque(words >> 4 ^ vec_load(entry[1])) ^ low.second};

    UNROLLED
    for (size_t stage = 4; stage > 0; stage--)
        if (stage <= 2 || stage <= schedule->key_words)
            x = outer_step(boxes, inner_step(boxes, x), boxes->keys[stage - 1]);
    x = inner_step(boxes, x);
    return look_up_32(boxes->steps[2][0], x.second) ^ look_up_32(boxes->steps[2][1], x.first);
}

/* Arranges the bytes of words 0 and 2 by `order`, and doubles both. */
ALWAYS_INLINE vec arrange_doubled(vec y, uint32_t order)
{
    return vec_shuffle(y, (vec)((vec32){0, 0, 0x08080808, 0x08080808} + order));
}

/* The MDS product has the three terms that mds_words.h describes. */
ALWAYS_INLINE vec32 g_of_half(const struct twofish_schedule *schedule, vec32 half,
                              struct turns turns)
{
    static const uint8_t overflows[16] = {0x00, 0x69, 0xd2, 0xbb};
    const vec y = substitute_words(schedule, (vec)vec_rotr_doubled(half, turns.r0, turns.r1));
    const vec one_ef = arrange_doubled(y, 0x00030201), ones = arrange_doubled(y, 0x01020300);
    const vec others = vec_opaque(arrange_doubled(y, 0x03010002) ^ arrange_doubled(y, 0x02000103));
    const vec all = others ^ vec_opaque(one_ef ^ ones);
    const vec efs = arrange_doubled(y, 0x02000180) ^ one_ef;
    const vec early = vec_opaque(vec_opaque(others ^ one_ef) ^ (efs + efs)) ^ overflow_of(efs);
    return (vec32)(vec_opaque(vec_opaque(early) ^ all << 2) ^ vec_look_up(overflows, all >> 6));
}

/* The cycles are the means of scripts/estimate for the Neoverse N1, V1 and V2. */
const struct block_keying twofish_neon_keying = VECTOR_KEYING(CPU_NEON, LARGE_STACK);
const struct block_kernel twofish_neon = SLICED_KERNEL(whole, "neon", CPU_NEON, 1790, LARGE_STACK);
const struct block_kernel twofish_neon_half =
    SLICED_KERNEL(half, "neon-half", CPU_NEON, 1220, MEDIUM_STACK);
const struct block_kernel twofish_neon_serial =
    SERIAL_KERNEL("neon-serial", CPU_NEON, 1190, prepare_nibble_boxes);
