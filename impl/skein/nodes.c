#include "impl/skein/nodes.h"

struct skein_nodes skein_some_nodes(const struct skein_nodes *nodes, size_t first, size_t count)
{
    struct skein_nodes some = *nodes;
    some.position += first * nodes->node_bytes;
    some.data += first * nodes->node_bytes;
    some.count = min_size(count, nodes->count - first);
    return some;
}

/* Not inlined, to keep its buffers out of the frame above the vector kernel. */
NEVER_INLINE void hash_one(uint8_t *result, const struct skein_plan *plan,
                           const struct skein_nodes *node)
{
    struct ubi ubi = {.tweak = {node->position, node->flags | UBI_FIRST}};
    memcpy(ubi.chain.words, node->chain, plan->size);
    ubi_update(&ubi, plan, node->data, node->node_bytes);
    ubi_finish(&ubi, plan, 0);
    skein_chain_to_bytes(result, &ubi.chain, plan->size);
    wipe(&ubi, sizeof ubi);
}

void skein_hash_nodes(uint8_t *results, const struct skein_plan *plan,
                      const struct skein_nodes *nodes)
{
    for (size_t done = 0; done < nodes->count;) {
        const size_t left = nodes->count - done;
        const struct skein_lanes_kernel *kernel =
            plan->fewer_lanes && left <= plan->fewer_lanes->lanes ? plan->fewer_lanes : plan->lanes;
        const bool fills_lanes = kernel && left >= kernel->break_even;
        const struct skein_nodes some =
            skein_some_nodes(nodes, done, fills_lanes ? kernel->lanes : 1);
        if (fills_lanes)
            kernel->hash_nodes(results + done * plan->size, &some, plan->size / 8);
        else
            hash_one(results + done * plan->size, plan, &some);
        done += some.count;
    }
}
