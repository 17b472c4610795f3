/* Hashes many complete tree nodes, across vector lanes. */
#pragma once

#include "impl/skein/ubi.h"

/* How many nodes are best hashed together. */
static inline size_t skein_batch(const struct skein_plan *plan)
{
    return plan->lanes ? plan->lanes->lanes : 1;
}

struct skein_nodes skein_some_nodes(const struct skein_nodes *nodes, size_t first, size_t count);

/* Writes nodes->count results, and needs room for whole batches. The caller wipes the stack. */
void skein_hash_nodes(uint8_t *results, const struct skein_plan *plan,
                      const struct skein_nodes *nodes);
