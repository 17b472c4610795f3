/* Streaming tree hashing (section 3.5.6), in under 1 MiB for any shape and message. */
#pragma once

#include "impl/skein/runner.h"
#include "impl/skein/skein.h"

/* Lives in memory from the caller, and holds no pointer into itself. */
struct skein_tree;

size_t skein_tree_size(const struct skein_plan *plan, struct skein_shape shape);

/* The memory need not be zeroed. */
void skein_tree_start(struct skein_tree *tree, const struct skein_plan *plan,
                      struct skein_shape shape, const struct skein_chain *chain);
/* With a NULL runner, all the work is on this thread. */
void skein_tree_update(struct skein_tree *tree, const uint8_t *data, size_t length,
                       const struct runner *runner);
void skein_tree_finish(struct skein_tree *tree, struct skein_chain *result, unsigned final_bits);

/* These touch only the parts in use, which for a short message is little. */
void skein_tree_copy(struct skein_tree *to, const struct skein_tree *from);
void skein_tree_wipe(struct skein_tree *tree);
