/* The split of whole nodes of Skein's tree among vector lanes. The tree passes at most 8,192. */
#define LOOP_1_OF_skein_hash_nodes                                                                 \
    CHANGES(done) KEEPS(done <= nodes->count && done < 16384) SHRINKS(nodes->count - done)

#include "tests/proofs/model/lanes.h"

#include "impl/skein/nodes.c"

NO_STATE;
FAULT("skein_some_nodes", "nodes->count - first", "nodes->count");

/* ubi.c proves these two. */

void ubi_update(struct ubi *ubi, const struct skein_plan *plan, const uint8_t *data, size_t length)
{
    REQUIRE(ubi->buffered <= BLOCK);
    touches(data, length);
}

void ubi_finish(struct ubi *ubi, const struct skein_plan *plan, unsigned final_bits)
{
}

static void kernel_hash_nodes(uint8_t *results, const struct skein_nodes *nodes, size_t words)
{
    REQUIRE(nodes->count > 0);
    touches(nodes->data, nodes->count * nodes->node_bytes);
    touches(results, bytes_in(wide.lanes));
}

int main(void)
{
    const size_t count = nondet_size() & 16383, bits = nondet_size() & 31;
    const struct skein_chain chain = {0};

    use_any_skein();
    use_any_lanes();
    wide.hash_nodes = narrow.hash_nodes = kernel_hash_nodes;
    ASSUME(bits > block_bits && bits < 32);
    const struct skein_nodes nodes = {.chain = chain.words,
                                      .data = any_bytes(count << bits),
                                      .node_bytes = (size_t)1 << bits,
                                      .count = count};
    skein_hash_nodes(any_bytes(bytes_in(count + skein_batch(&plan) - 1)), &plan, &nodes);
    POSSIBLE(plan.fewer_lanes && count > wide.lanes);
}
