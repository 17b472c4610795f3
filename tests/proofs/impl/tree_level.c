/* One level of Skein's tree takes input on one thread, or ends. It carries after each result. */
#define LOOP_1_OF_consume                                                                          \
    CHANGES(done, is_carried) KEEPS(done <= length && is_carried) SHRINKS(length - done)

#include "tests/proofs/model/memory.h"

/* The levels above are under their capacity, and so have room for one step's results. */
static bool is_carried;

#include "impl/skein/tree.c"

NO_STATE;
FAULT("finish_level", "final_bits > 0 && level->gathered > 0", "final_bits > 0");

uint8_t *instead_of_buffer_of(struct skein_tree *tree, const struct level *level)
{
    return any_bytes(level->gathered);
}

size_t instead_of_step_on_threads(struct skein_tree *tree, const uint8_t *data, size_t length,
                                  const struct runner *runner)
{
    return 0;
}

/* tree_carry.c proves this, and tree_step.c the three after it. */
void instead_of_carry(struct skein_tree *tree, size_t base)
{
    is_carried = true;
}

size_t instead_of_extend_node(struct skein_tree *tree, size_t index, const uint8_t *data,
                              size_t length)
{
    const size_t taken = nondet_size();

    touches(data, length);
    ASSUME(taken <= length && (taken > 0 || length == 0));
    return taken;
}

void instead_of_close_node(struct skein_tree *tree, size_t index, unsigned final_bits)
{
    REQUIRE(is_carried);
    is_carried = false;
}

size_t instead_of_step(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length)
{
    REQUIRE(length > 0);
    instead_of_close_node(tree, index, 0);
    return instead_of_extend_node(tree, index, data, length);
}

int main(void)
{
    struct skein_tree *tree = (struct skein_tree *)any_bytes(header_size(1));
    const size_t length = any_length();

    is_carried = true;
    tree->levels[0].gathered = any_length();
    if (nondet_bool())
        consume(tree, 0, any_bytes(length), length, NULL);
    else
        finish_level(tree, 0, any_up_to(7));
    REQUIRE(is_carried);
    POSSIBLE(length > UINT32_MAX);
}
