/*
 * Level i takes the paper's M_i as a stream and passes M_(i+1) up. It gathers enough nodes to fill
 * the vector lanes. Nodes too large to gather go through one running UBI instead.
 *
 * Between calls:
 * - A level's input so far is `consumed` bytes that are hashed, then `gathered` in its buffer.
 * - A node is running exactly when `consumed` is not a multiple of the node size.
 * - The leaves' level holds the message's last byte, which may turn out to be a partial one.
 * - Every other level holds less than its capacity, and so has room for one more step's results.
 *   That capacity is at least two blocks, so a lone block, which is the root, is never hashed.
 *
 * Results move up as a carry does, in a loop: the stack does not grow with the tree's height.
 */
#include "impl/skein/tree.h"

#include <stdatomic.h>

#include "impl/skein/nodes.h"

enum {
    /* Five lanes gather nodes as large as four lanes do. */
    MAX_GATHERED_LEAVES = 5 * 128 * 1024,
    MAX_GATHERED_NODES = 5 * 2 * 1024,
    /* A message under 2^64 bytes has at most 2^58 leaves. */
    MAX_LEAF_BITS = 58,

    /* While input bypasses the leaves' buffer, that holds this much of the threads' results. */
    THREAD_RESULTS = 256 * 1024,
    /* Less input than this takes about as long as starting a thread. */
    MIN_THREAD_BYTES = 256 * 1024,
    MAX_SLICES = 256,
};

struct level {
    uint64_t node_mask; /* the node size less one, or all ones for a node that never fills */
    uint64_t consumed;
    size_t offset, capacity; /* of the buffer */
    size_t gathered;
    size_t dirty; /* how much of the buffer has ever been written */
    struct ubi node;
};

struct skein_tree {
    const struct skein_plan *plan;
    struct skein_chain chain;
    size_t height;
    struct level levels[]; /* followed by their buffers */
};

static size_t level_count(struct skein_shape shape)
{
    return min_size(shape.height, 3 + MAX_LEAF_BITS / shape.fanout);
}

static size_t header_size(size_t levels)
{
    return sizeof(struct skein_tree) + levels * sizeof(struct level);
}

static uint64_t node_mask(const struct skein_plan *plan, struct skein_shape shape, size_t level)
{
    const unsigned bits =
        (unsigned)__builtin_ctz((unsigned)plan->size) + (level == 0 ? shape.leaf : shape.fanout);
    return bits >= 64 || level + 1 == shape.height ? UINT64_MAX : ((uint64_t)1 << bits) - 1;
}

static size_t capacity(const struct skein_plan *plan, struct skein_shape shape, size_t level)
{
    const size_t limit = level == 0 ? MAX_GATHERED_LEAVES : MAX_GATHERED_NODES;
    const uint64_t mask = node_mask(plan, shape, level);
    if (!plan->lanes || mask >= limit / plan->lanes->lanes)
        return level == 0 ? plan->size : 2 * plan->size;
    return (size_t)(mask + 1) * plan->lanes->lanes;
}

static size_t buffer_size(const struct skein_plan *plan, struct skein_shape shape, size_t level)
{
    const size_t size = capacity(plan, shape, level);
    if (level > 0)
        return size + SKEIN_BATCH_BYTES;
    return size < THREAD_RESULTS ? THREAD_RESULTS : size;
}

size_t skein_tree_size(const struct skein_plan *plan, struct skein_shape shape)
{
    size_t size = header_size(level_count(shape));
    for (size_t i = 0; i < level_count(shape); i++)
        size += buffer_size(plan, shape, i);
    return size;
}

void skein_tree_start(struct skein_tree *tree, const struct skein_plan *plan,
                      struct skein_shape shape, const struct skein_chain *chain)
{
    tree->plan = plan;
    tree->chain = *chain;
    tree->height = level_count(shape);

    size_t offset = header_size(tree->height);
    for (size_t i = 0; i < tree->height; i++) {
        struct level *level = &tree->levels[i];
        level->node_mask = node_mask(plan, shape, i);
        level->offset = offset;
        level->capacity = capacity(plan, shape, i);
        level->consumed = level->gathered = level->dirty = 0;
        offset += buffer_size(plan, shape, i);
    }
}

static uint8_t *buffer_of(struct skein_tree *tree, const struct level *level)
{
    return (uint8_t *)tree + level->offset;
}

static void mark_dirty(struct level *level, size_t length)
{
    level->dirty = length > level->dirty ? length : level->dirty;
}

/* Wiped once for each call and worker, from above the functions that are marked NEVER_INLINE. */
static size_t stack_used(const struct skein_tree *tree)
{
    return tree->plan->lanes ? tree->plan->lanes->nodes_stack : MEDIUM_STACK;
}

static bool node_is_running(const struct level *level)
{
    return (level->consumed & level->node_mask) != 0;
}

/* Counts `length` more bytes in a level's buffer. A whole batch may be written where they go. */
static uint8_t *append(struct skein_tree *tree, size_t index, size_t length)
{
    struct level *level = &tree->levels[index];
    uint8_t *end = buffer_of(tree, level) + level->gathered;
    mark_dirty(level, level->gathered + SKEIN_BATCH_BYTES);
    level->gathered += length;
    return end;
}

/* The whole nodes at the start of a level's next input. */
static struct skein_nodes whole_nodes(const struct skein_tree *tree, size_t index,
                                      const uint8_t *data, size_t length, size_t most)
{
    const struct level *level = &tree->levels[index];
    if (node_is_running(level) || length <= level->node_mask)
        return (struct skein_nodes){0};
    const size_t node_bytes = (size_t)level->node_mask + 1;
    return (struct skein_nodes){
        .chain = tree->chain.words,
        .flags = ubi_flags(UBI_MESSAGE, index + 1),
        .position = level->consumed,
        .data = data,
        .node_bytes = node_bytes,
        .count = min_size(length >> __builtin_ctzll(node_bytes), most),
    };
}

/* Adds to the running node, starting one if need be, and returns how many bytes fitted. */
static size_t extend_node(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length)
{
    struct level *level = &tree->levels[index];
    const uint64_t inside = level->consumed & level->node_mask;

    if (inside == 0)
        ubi_start(&level->node, &tree->chain, ubi_flags(UBI_MESSAGE, index + 1), level->consumed);
    if (length > level->node_mask - inside)
        length = (size_t)(level->node_mask - inside) + 1;
    ubi_update(&level->node, tree->plan, data, length);
    level->consumed += length;
    return length;
}

static void close_node(struct skein_tree *tree, size_t index, unsigned final_bits)
{
    struct ubi *node = &tree->levels[index].node;
    const size_t size = tree->plan->size;
    ubi_finish(node, tree->plan, final_bits);
    if (index + 1 < tree->height)
        skein_chain_to_bytes(append(tree, index + 1, size), &node->chain, size);
}

/* Passes at most one batch of results up, and returns how many bytes it took. */
static size_t step(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length)
{
    const struct skein_plan *plan = tree->plan;
    const struct skein_nodes nodes = whole_nodes(tree, index, data, length, skein_batch(plan));

    if (nodes.count > 0) {
        skein_hash_nodes(append(tree, index + 1, nodes.count * plan->size), plan, &nodes);
        tree->levels[index].consumed += nodes.count * nodes.node_bytes;
        return nodes.count * nodes.node_bytes;
    }
    length = extend_node(tree, index, data, length);
    if (!node_is_running(&tree->levels[index]))
        close_node(tree, index, 0);
    return length;
}

/* Brings every level above `base` back under its capacity, the higher ones first. */
static void carry(struct skein_tree *tree, size_t base)
{
    for (size_t index = base + 1; index > base;) {
        struct level *level = &tree->levels[index];
        if (index == tree->height || level->gathered < level->capacity) {
            index--;
            continue;
        }
        uint8_t *buffer = buffer_of(tree, level);
        const size_t taken = step(tree, index++, buffer, level->gathered);
        level->gathered -= taken;
        memmove(buffer, buffer + taken, level->gathered);
    }
}

/* Leaves that several threads hash, each taking the next slice when it is free. */
struct shared_leaves {
    struct skein_tree *tree;
    struct skein_nodes leaves;
    size_t slice_leaves, slices;
    atomic_size_t next_slice;
    atomic_bool is_hashed[MAX_SLICES];
    size_t passed_up; /* leaves; only the caller's thread touches the levels above them */
};

static void pass_up_hashed_leaves(struct shared_leaves *shared)
{
    struct skein_tree *tree = shared->tree;
    const size_t size = tree->plan->size, batch = skein_batch(tree->plan);

    while (shared->passed_up < shared->leaves.count &&
           shared->is_hashed[shared->passed_up / shared->slice_leaves]) {
        const size_t count = min_size(batch, shared->leaves.count - shared->passed_up);
        memcpy(append(tree, 1, count * size),
               buffer_of(tree, tree->levels) + shared->passed_up * size, count * size);
        carry(tree, 0);
        shared->passed_up += count;
    }
}

/* The caller's thread keeps up with the serial part between slices, so that none wait for it. */
NEVER_INLINE void hash_slices(struct shared_leaves *shared, bool on_callers_thread)
{
    struct skein_tree *tree = shared->tree;

    for (size_t slice = shared->next_slice++; slice < shared->slices;
         slice = shared->next_slice++) {
        const size_t first = slice * shared->slice_leaves;
        const struct skein_nodes some =
            skein_some_nodes(&shared->leaves, first, shared->slice_leaves);
        skein_hash_nodes(buffer_of(tree, tree->levels) + first * tree->plan->size, tree->plan,
                         &some);
        shared->is_hashed[slice] = true;
        if (on_callers_thread)
            pass_up_hashed_leaves(shared);
    }
}

static void hashing_task(void *argument, bool on_callers_thread)
{
    struct shared_leaves *shared = argument;
    hash_slices(shared, on_callers_thread);
    if (!on_callers_thread)
        wipe_stack(stack_used(shared->tree));
}

/* Returns how many bytes it took, which is none if threads would not help. */
NEVER_INLINE size_t step_on_threads(struct skein_tree *tree, const uint8_t *data, size_t length,
                                    const struct runner *runner)
{
    const size_t size = tree->plan->size, batch = skein_batch(tree->plan);
    const size_t most = THREAD_RESULTS / (batch * size) * batch;
    const struct skein_nodes leaves = whole_nodes(tree, 0, data, length, most);
    const size_t bytes = leaves.count * leaves.node_bytes;
    const size_t batches = (leaves.count + batch - 1) / batch;
    const size_t threads = min_size(min_size(runner->threads, batches), bytes / MIN_THREAD_BYTES);
    if (threads < 2)
        return 0;

    const size_t slice_batches = (batches + MAX_SLICES - 1) / MAX_SLICES;
    struct shared_leaves shared = {
        .tree = tree,
        .leaves = leaves,
        .slice_leaves = slice_batches * batch,
        .slices = (batches + slice_batches - 1) / slice_batches,
    };
    mark_dirty(tree->levels, batches * batch * size);
    runner->run(threads, hashing_task, &shared);
    pass_up_hashed_leaves(&shared);
    tree->levels[0].consumed += bytes;
    return bytes;
}

/* Only the leaves' level takes a runner, and only while its buffer is empty. */
static void consume(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length,
                    const struct runner *runner)
{
    for (size_t done = 0; done < length;) {
        const size_t taken = runner ? step_on_threads(tree, data + done, length - done, runner) : 0;
        done += taken > 0 ? taken : step(tree, index, data + done, length - done);
        carry(tree, index);
    }
}

NEVER_INLINE void take_message(struct skein_tree *tree, const uint8_t *data, size_t length,
                               const struct runner *runner)
{
    struct level *level = &tree->levels[0];
    uint8_t *buffer = buffer_of(tree, level);

    while (length > 0) {
        size_t taken;
        if (level->gathered == level->capacity) {
            consume(tree, 0, buffer, level->gathered, NULL);
            level->gathered = 0;
        }
        if (level->gathered == 0 && length > level->capacity) {
            taken = (length - 1) / level->capacity * level->capacity;
            consume(tree, 0, data, taken, runner);
        } else {
            taken = min_size(length, level->capacity - level->gathered);
            memcpy(buffer + level->gathered, data, taken);
            level->gathered += taken;
            mark_dirty(level, level->gathered);
        }
        data += taken;
        length -= taken;
    }
}

void skein_tree_update(struct skein_tree *tree, const uint8_t *data, size_t length,
                       const struct runner *runner)
{
    const uint64_t consumed = tree->levels[0].consumed;
    take_message(tree, data, length, runner);
    if (tree->levels[0].consumed != consumed)
        wipe_stack(stack_used(tree));
}

static void finish_level(struct skein_tree *tree, size_t index, unsigned final_bits)
{
    const struct level *level = &tree->levels[index];
    const uint8_t *buffer = buffer_of(tree, level);
    /* A partial byte needs the running UBI, and an empty message is still one leaf. */
    const size_t held = final_bits > 0 && level->gathered > 0;
    const bool forced = held || level->consumed + level->gathered == 0;

    consume(tree, index, buffer, level->gathered - held, NULL);
    if (forced)
        extend_node(tree, index, buffer + level->gathered - held, held);
    if (forced || node_is_running(level))
        close_node(tree, index, final_bits);
    carry(tree, index);
}

NEVER_INLINE void find_root(struct skein_tree *tree, struct skein_chain *root, unsigned final_bits)
{
    const size_t size = tree->plan->size;

    finish_level(tree, 0, final_bits);
    for (size_t i = 1; i < tree->height; i++) {
        const struct level *level = &tree->levels[i];
        if (level->consumed + level->gathered == size) {
            skein_chain_from_bytes(root, buffer_of(tree, level), size);
            return;
        }
        finish_level(tree, i, 0);
    }
    *root = tree->levels[tree->height - 1].node.chain;
}

void skein_tree_finish(struct skein_tree *tree, struct skein_chain *result, unsigned final_bits)
{
    find_root(tree, result, final_bits);
    wipe_stack(stack_used(tree));
}

void skein_tree_copy(struct skein_tree *to, const struct skein_tree *from)
{
    memcpy(to, from, header_size(from->height));
    for (size_t i = 0; i < from->height; i++) {
        struct level *level = &to->levels[i];
        memcpy(buffer_of(to, level), (const uint8_t *)from + level->offset, level->gathered);
        level->dirty = level->gathered;
    }
}

void skein_tree_wipe(struct skein_tree *tree)
{
    for (size_t i = 0; i < tree->height; i++)
        wipe(buffer_of(tree, &tree->levels[i]), tree->levels[i].dirty);
    wipe(tree, header_size(tree->height));
}
