/* Skein's output function (section 3.5.3), as a stream that can be read from any position. */
#pragma once

#include "impl/skein/ubi.h"

struct skein_output {
    struct skein_chain chain;
    uint64_t position;
    uint8_t block[SKEIN_MAX_BYTES]; /* the block that `position` is inside, if it is inside one */
};

void skein_output_start(struct skein_output *output, const struct skein_chain *chain);
void skein_output_seek(struct skein_output *output, const struct skein_plan *plan,
                       uint64_t position);

/* XORs the output with `mask`, unless that is NULL. `out` may equal `mask`. */
void skein_output_read(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                       const uint8_t *mask, size_t length);
