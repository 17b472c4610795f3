#include "impl/skein/skein.h"

void skein_key(struct skein_chain *chain, const struct skein_plan *plan, const uint8_t *key,
               size_t length)
{
    *chain = (struct skein_chain){0};
    skein_add_argument(chain, plan, UBI_KEY, key, length);
}

void skein_configure(struct skein_chain *chain, const struct skein_plan *plan, uint64_t output_bits,
                     struct skein_shape shape)
{
    uint8_t configuration[32] = {'S', 'H', 'A', '3', 1};
    store_le64(configuration + 8, output_bits);
    configuration[16] = shape.leaf;
    configuration[17] = shape.fanout;
    configuration[18] = shape.height;
    ubi_absorb(chain, plan, UBI_CONFIGURATION, configuration, sizeof configuration);
}

void skein_add_argument(struct skein_chain *chain, const struct skein_plan *plan,
                        enum ubi_type type, const uint8_t *data, size_t length)
{
    if (length > 0)
        ubi_absorb(chain, plan, type, data, length);
}
