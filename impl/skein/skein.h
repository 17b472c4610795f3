/* The start of every Skein computation: key, configuration and arguments (section 3.5.5). */
#pragma once

#include "impl/skein/ubi.h"

/* The configured length, in bits, of an output with no end. */
static const uint64_t SKEIN_ENDLESS = UINT64_MAX;
/* The most whole bytes that any configured length covers. */
static const uint64_t SKEIN_MAX_OUTPUT = UINT64_MAX / 8;

/* The paper's Y_l, Y_f and Y_m. All zero for sequential hashing. */
struct skein_shape {
    uint8_t leaf, fanout, height;
};

/* An empty key is the same as none. */
void skein_key(struct skein_chain *chain, const struct skein_plan *plan, const uint8_t *key,
               size_t length);

void skein_configure(struct skein_chain *chain, const struct skein_plan *plan, uint64_t output_bits,
                     struct skein_shape shape);

/* An empty argument is the same as none. */
void skein_add_argument(struct skein_chain *chain, const struct skein_plan *plan,
                        enum ubi_type type, const uint8_t *data, size_t length);
