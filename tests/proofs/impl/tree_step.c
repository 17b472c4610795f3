/* One step at one level of Skein's tree, which splits its input into nodes of any size. */
#include "tests/proofs/model/lanes.h"

#include "impl/skein/tree.c"

NO_STATE;
FAULT("extend_node", "length > level->node_mask - inside", "length < level->node_mask - inside");

static uint8_t *above;

uint8_t *instead_of_buffer_of(struct skein_tree *tree, const struct level *level)
{
    REQUIRE(tree->height == 2 && level == &tree->levels[1]);
    return above;
}

/* ubi.c and skein_nodes.c prove these four. */

void ubi_start(struct ubi *ubi, const struct skein_chain *chain, uint64_t flags, uint64_t position)
{
}

void ubi_update(struct ubi *ubi, const struct skein_plan *plan, const uint8_t *data, size_t length)
{
    touches(data, length);
}

void ubi_finish(struct ubi *ubi, const struct skein_plan *plan, unsigned final_bits)
{
}

void skein_hash_nodes(uint8_t *results, const struct skein_plan *plan,
                      const struct skein_nodes *nodes)
{
    REQUIRE(nodes->count <= skein_batch(plan));
    touches(nodes->data, nodes->count * nodes->node_bytes);
    touches(results, bytes_in(skein_batch(plan)));
}

int main(void)
{
    struct skein_tree *tree = (struct skein_tree *)any_bytes(header_size(2));
    const struct level *next = &tree->levels[1];
    const size_t length = any_length(), gathered = any_up_to(MAX_GATHERED_NODES);

    use_any_skein();
    use_any_lanes();
    ASSUME(length > 0);
    tree->plan = &plan;
    /* The top level's node never fills. */
    tree->height = nondet_bool() ? 1 : 2;
    tree->levels[0].node_mask = UINT64_MAX >> (tree->height == 1 ? 0 : any_up_to(63));
    tree->levels[1].gathered = gathered;
    /* The level above has room for one batch, as the top of tree.c says. */
    above = any_bytes(gathered + SKEIN_BATCH_BYTES);
    const size_t taken = step(tree, 0, any_bytes(length), length);
    REQUIRE(taken > 0 && taken <= length && next->gathered <= gathered + SKEIN_BATCH_BYTES);
    POSSIBLE(taken > UINT32_MAX && next->gathered > gathered + BLOCK);
}
