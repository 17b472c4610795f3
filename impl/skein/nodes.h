/* Hashes many complete tree nodes, across vector lanes and threads. */
#pragma once

#include "impl/skein/ubi.h"

/* Writes nodes->count results. A thread that cannot start leaves its share to the caller. */
void skein_hash_nodes(uint8_t *results, const struct skein_plan *plan,
                      const struct skein_nodes *nodes, size_t threads);
