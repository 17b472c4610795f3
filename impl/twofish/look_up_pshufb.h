/*
 * A 256-entry look-up from sixteen PSHUFBs, one for each row of 16 entries.
 *
 * PSHUFB gives zero for an index with its top bit set. So x reaches a row only if it is under 128,
 * and x + 64, with saturation, only if it is under 64. Each half of an S-box is cut into STEPS
 * parts, and each part is stored XORed with the next. The parts that an index reaches then sum to
 * the one that it lies in, and blends choose among that part's rows.
 *
 * The includer defines STEPS: 2 where a blend is one instruction, or else 8, which needs none.
 */
#pragma once

#include "impl/twofish/sliced_rounds.h"

#define PREPARE_SBOXES prepare_rows

enum {
    PART_ROWS = 8 / STEPS
};

static void prepare_rows(void *schedule)
{
    struct twofish_schedule *self = schedule;
    for (size_t box = 0; box < 4; box++) {
        UNROLLED
        for (size_t row = 0; row < 16; row++) {
            const uint8_t *entries = self->sboxes[box] + 16 * row;
            if (row % 8 + PART_ROWS >= 8)
                memcpy(self->rows[row][box], entries, 16);
            else
                xor_bytes(self->rows[row][box], entries, entries + (size_t)16 * PART_ROWS, 16);
        }
    }
}

/* Bits 4 and 5 of x choose among the rows of a part. */
ALWAYS_INLINE vec choose_row(const vec sums[4], vec x)
{
    if (PART_ROWS == 1)
        return sums[0];
    const vec bit5 = vec_opaque((vec)((vec16)x << 2)), bit4 = bit5 + bit5;
    const vec lower = vec_select(bit4, sums[0], sums[1]);
    return vec_select(bit5, lower, vec_select(bit4, sums[2], sums[3]));
}

/*
 * Looks `x` up in `count` S-boxes side by side, which share the indexes. y[i] comes from S-box
 * `box` + i, or with `box_per_lane` from the next VEC_LANES S-boxes, one in each lane.
 */
ALWAYS_INLINE void look_up(const struct twofish_schedule *schedule, size_t box, bool box_per_lane,
                           vec *y, size_t count, vec x)
{
    vec index[2] = {x, x ^ 0x80}, sums[4][4] = {0};

    UNROLLED
    for (size_t pass = 0; pass < 2 * (size_t)STEPS; pass++) {
        const size_t half = pass % 2, first_row = 8 * half + 8 - (pass / 2 + 1) * PART_ROWS;
        UNROLLED
        for (size_t i = 0; i < count * PART_ROWS; i++) {
            const uint8_t(*row)[16] = schedule->rows[first_row + i % PART_ROWS] + box;
            const size_t nth = i / PART_ROWS;
            const vec entries =
                box_per_lane ? vec_load(row[nth * VEC_LANES]) : vec_broadcast(row[nth]);
            const vec term = vec_fence(vec_shuffle(entries, index[half]));
            vec *sum = &sums[nth][i % PART_ROWS];
            *sum = pass == 0 ? term : vec_xor(*sum, term);
        }
        index[half] = vec_add_saturating(index[half], 16 * PART_ROWS);
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        y[i] = choose_row(sums[i], x);
}

ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        look_up(schedule, box, false, &planes[i], 1, planes[i]);
}

ALWAYS_INLINE void substitute_in_every_box(const struct twofish_schedule *schedule,
                                           vec y[BOX_VECTORS], vec x)
{
    /* Blends need more sums than there are registers for all boxes at once. */
    const size_t together = PART_ROWS == 1 ? BOX_VECTORS : 1;
    UNROLLED
    for (size_t i = 0; i < BOX_VECTORS; i += together)
        look_up(schedule, i * VEC_LANES, true, y + i, together, x);
}
