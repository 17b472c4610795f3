/*
 * A 256-entry look-up from sixteen PSHUFBs.
 *
 * Each quarter of an S-box is four rows, stored XORed with the row before. An index that has
 * gone negative makes PSHUFB return zero, so looking up i, i - 16, i - 32 and i - 48 in the four
 * rows sums just the differences that lead to entry i. The top two bits then choose the quarter.
 *
 * The includer defines vec_select(). This gives planes.h its two substitutions.
 */
#pragma once

#include "impl/twofish/planes.h"

#define PREPARE_SBOXES prepare_rows

static void prepare_rows(void *schedule)
{
    struct twofish_schedule *self = schedule;
    for (size_t box = 0; box < 4; box++) {
        UNROLLED
        for (size_t row = 0; row < 16; row++) {
            const uint8_t *entries = self->sboxes[box] + 16 * row;
            if (row % 4 == 0)
                memcpy(self->rows[row][box], entries, 16);
            else
                xor_bytes(self->rows[row][box], entries, entries - 16, 16);
        }
    }
}

/* Looks `x` up in S-box `box`, or with `box_per_lane`, lane i in S-box `box` + i. */
ALWAYS_INLINE vec look_up(const struct twofish_schedule *schedule, size_t box, bool box_per_lane,
                          vec x)
{
    vec quarters[4] = {0}, index = x & 0x3f;
    UNROLLED
    for (size_t step = 0; step < 4; step++, index = vec_opaque(index) - 16) {
        UNROLLED
        for (size_t quarter = 0; quarter < 4; quarter++) {
            const uint8_t *entries = schedule->rows[4 * quarter + step][box];
            const vec row = box_per_lane ? vec_load(entries) : vec_broadcast(entries);
            quarters[quarter] = vec_opaque(quarters[quarter] ^ vec_shuffle(row, index));
        }
    }
    /* gcc spends a comparison on a selector that it sees used twice. */
    const vec bit6 = x + x, lower = vec_fence(vec_select(bit6, quarters[0], quarters[1]));
    return vec_select(x, lower, vec_select(vec_opaque(bit6), quarters[2], quarters[3]));
}

ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        planes[i] = look_up(schedule, box, false, planes[i]);
}

/* The lanes hold copies, so each can serve another S-box. */
ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words)
{
    static const uint32_t keep[4][4] = {
        {0x000000ff, 0x000000ff, 0x000000ff, 0x000000ff},
        {0x0000ff00, 0x0000ff00, 0x0000ff00, 0x0000ff00},
        {0x00ff0000, 0x00ff0000, 0x00ff0000, 0x00ff0000},
        {0xff000000, 0xff000000, 0xff000000, 0xff000000},
    };
    vec result = {0};
    UNROLLED
    for (size_t box = 0; box < 4; box += VEC_LANES)
        result |= look_up(schedule, box, true, words) & vec_load(keep[box]);
    return vec_fold_lanes(result);
}
