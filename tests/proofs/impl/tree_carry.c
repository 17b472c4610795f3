/* The carry of results up a tree of at most four levels. This does not prove that it ends. */
#define HOLDS(i)                                                                                   \
    ((i) >= tree->height ||                                                                        \
     tree->levels[i].gathered < tree->levels[i].capacity + ((i) <= index ? SKEIN_BATCH_BYTES : 0))
#define LOOP_1_OF_carry                                                                            \
    CHANGES(index, tree->levels[1].gathered, tree->levels[2].gathered, tree->levels[3].gathered)   \
    KEEPS(index >= base && index <= tree->height)                                                  \
    KEEPS((base >= 1 || HOLDS(1)) && (base >= 2 || HOLDS(2)) && (base >= 3 || HOLDS(3)))

#include "tests/proofs/model/memory.h"

#include "impl/skein/tree.c"

NO_STATE;
UNROLL(3);
LENGTH_OF(levels, 4);
/* The carry never looks at a level's running node, which would make the formula huge. */
LENGTH_OF(words, 1);
LENGTH_OF(buffer, 1);
FAULT("carry", "level->gathered < level->capacity", "level->gathered <= level->capacity");

uint8_t *instead_of_buffer_of(struct skein_tree *tree, const struct level *level)
{
    return any_bytes(level->capacity + SKEIN_BATCH_BYTES);
}

/* tree_step.c proves this. */
size_t instead_of_step(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length)
{
    const size_t taken = any_up_to(length), results = any_up_to(SKEIN_BATCH_BYTES);

    REQUIRE(length > 0);
    touches(data, length);
    if (index + 1 < tree->height) {
        REQUIRE(tree->levels[index + 1].gathered < tree->levels[index + 1].capacity);
        tree->levels[index + 1].gathered += results;
    }
    return taken;
}

int main(void)
{
    static struct skein_tree whole;
    struct skein_tree *tree = &whole;
    const size_t base = any_up_to(3), index = base + 1;

    tree->height = any_up_to(4);
    ASSUME(base < tree->height);
    for (size_t i = 1; i < 4; i++) {
        tree->levels[i].capacity = 1 + any_up_to(MAX_GATHERED_NODES);
        ASSUME(HOLDS(i));
    }
    carry(tree, base);
    for (size_t i = 1; i < 4; i++)
        REQUIRE(i <= base || i >= tree->height ||
                tree->levels[i].gathered < tree->levels[i].capacity);
    POSSIBLE(base == 0 && tree->height == 4);
}
