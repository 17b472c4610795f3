/* The gathering of a caller's bytes into the leaves of Skein's tree, for small sizes. */
#define LOOP_1_OF_take_message                                                                     \
    CHANGES(data, length, level->gathered, level->dirty)                                           \
    KEEPS(STILL_HAS(data, length) && level->gathered <= level->capacity)                           \
    KEEPS(level->dirty <= level->capacity) SHRINKS(length)

#include "tests/proofs/model/lanes.h"

#include "impl/skein/tree.c"

NO_STATE;
FAULT("take_message", "level->capacity - level->gathered", "level->capacity");

static uint8_t *leaves;

uint8_t *instead_of_buffer_of(struct skein_tree *tree, const struct level *level)
{
    return leaves;
}

/* tree_level.c proves this, for one thread. */
void instead_of_consume(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length,
                        const struct runner *runner)
{
    touches(data, length);
}

int main(void)
{
    struct skein_tree *tree = (struct skein_tree *)any_bytes(header_size(1));
    struct level *level = tree->levels;
    const size_t length = nondet_size() & 16383;

    level->capacity = (nondet_size() & 127) << 5;
    ASSUME(level->capacity > 0 && level->gathered <= level->capacity);
    ASSUME(level->dirty <= level->capacity);
    leaves = any_bytes(level->capacity);
    take_message(tree, any_bytes(length), length, NULL);
    REQUIRE(level->gathered <= level->capacity && level->dirty <= level->capacity);
    POSSIBLE(length > 3 * level->capacity);
}
