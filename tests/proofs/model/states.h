/* What holds for a mode's state between calls. Each holds for a new state, which is all zeros. */
#pragma once

#include "tests/proofs/model/sizes.h"

#include "impl/modes/cmac.h"
#include "impl/modes/ctr.h"

/* These are macros because a loop's contract may call no function. */
#define STREAM_IS_SOUND(stream) ((stream).used < BLOCK)
#define CMAC_IS_SOUND(cmac) ((cmac).buffered <= BLOCK)
#define CTR_IS_SOUND(ctr)                                                                          \
    (STREAM_IS_SOUND((ctr).stream) && (ctr).next <= (ctr).end && (ctr).end <= CTR_KEPT_BYTES &&    \
     (ctr).calls <= 2 && (!(ctr).only_32_bits || BLOCK == 16))

#define COUNTS_OF_CTR(ctr) (ctr).stream.used, (ctr).next, (ctr).end, (ctr).calls

enum {
    MOST_RIDERS = 2
};
