/*
 * Level i takes the paper's M_i as a stream and passes M_(i+1) up. It first gathers enough nodes
 * to fill the vector lanes. Nodes too large to gather go through one running UBI instead.
 */
#include "impl/skein/tree.h"

#include "impl/skein/nodes.h"

enum {
    MAX_GATHERED_LEAVES = 512 * 1024,
    MAX_GATHERED_NODES = 8 * 1024,
    /* While input bypasses the leaves' buffer, that holds this much of the threads' results. */
    THREAD_RESULTS = 256 * 1024,
    /* A message under 2^64 bytes has at most 2^58 leaves. */
    MAX_LEAF_BITS = 58,
};

struct level {
    uint64_t node_mask;      /* the node size less one, or all ones for a node that never fills */
    uint64_t consumed;       /* bytes that have left the buffer */
    size_t offset, capacity; /* of the buffer */
    size_t gathered;
    size_t dirty; /* how much of the buffer has ever been written */
    struct ubi node;
    uint8_t results[MAX_BATCH_BYTES];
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
        return plan->size;
    return (size_t)(mask + 1) * plan->lanes->lanes;
}

static size_t buffer_size(const struct skein_plan *plan, struct skein_shape shape, size_t level)
{
    const size_t size = capacity(plan, shape, level);
    return level == 0 && size < THREAD_RESULTS ? THREAD_RESULTS : size;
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

static void feed(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length,
                 size_t threads);

/* Hashes whole nodes straight from `data`, and returns how many bytes that took. */
static size_t consume_nodes(struct skein_tree *tree, size_t index, const uint8_t *data,
                            size_t length, size_t threads)
{
    struct level *level = &tree->levels[index];
    const size_t size = tree->plan->size, node_bytes = (size_t)level->node_mask + 1;
    const size_t room = threads > 1 ? THREAD_RESULTS : sizeof level->results;
    uint8_t *results = threads > 1 ? buffer_of(tree, level) : level->results;
    const struct skein_nodes nodes = {
        .chain = tree->chain.words,
        .flags = ubi_flags(UBI_MESSAGE, index + 1),
        .position = level->consumed,
        .data = data,
        .node_bytes = node_bytes,
        .count = min_size(length / node_bytes, room / size),
    };

    if (threads > 1)
        mark_dirty(level, nodes.count * size);
    skein_hash_nodes(results, tree->plan, &nodes, threads);
    level->consumed += nodes.count * node_bytes;
    feed(tree, index + 1, results, nodes.count * size, 1);
    return nodes.count * node_bytes;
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

static bool node_is_running(const struct level *level)
{
    return (level->consumed & level->node_mask) != 0;
}

static void close_node(struct skein_tree *tree, size_t index, unsigned final_bits)
{
    struct level *level = &tree->levels[index];
    ubi_finish(&level->node, tree->plan, final_bits);
    skein_chain_to_bytes(level->results, &level->node.chain, tree->plan->size);
    if (index + 1 < tree->height)
        feed(tree, index + 1, level->results, tree->plan->size, 1);
}

static void consume(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length,
                    size_t threads)
{
    const struct level *level = &tree->levels[index];
    for (size_t done = 0; done < length;) {
        if (!node_is_running(level) && length - done > level->node_mask) {
            done += consume_nodes(tree, index, data + done, length - done, threads);
            continue;
        }
        done += extend_node(tree, index, data + done, length - done);
        if (!node_is_running(level))
            close_node(tree, index, 0);
    }
}

/* Always keeps the last byte in the buffer, since it may turn out to be a partial one. */
static void feed(struct skein_tree *tree, size_t index, const uint8_t *data, size_t length,
                 size_t threads)
{
    struct level *level = &tree->levels[index];
    uint8_t *buffer = buffer_of(tree, level);

    while (length > 0) {
        size_t taken;
        if (level->gathered == level->capacity) {
            consume(tree, index, buffer, level->gathered, 1);
            level->gathered = 0;
        }
        if (level->gathered == 0 && length > level->capacity) {
            taken = (length - 1) & ~(level->capacity - 1);
            consume(tree, index, data, taken, threads);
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

void skein_tree_update(struct skein_tree *tree, const uint8_t *data, size_t length, size_t threads)
{
    feed(tree, 0, data, length, threads);
}

static void finish_level(struct skein_tree *tree, size_t index, unsigned final_bits)
{
    const struct level *level = &tree->levels[index];
    const uint8_t *buffer = buffer_of(tree, level);
    /* A partial byte needs the running UBI, and an empty message is still one leaf. */
    const size_t held = final_bits > 0 && level->gathered > 0;
    const bool forced = held || level->gathered == 0;

    consume(tree, index, buffer, level->gathered - held, 1);
    if (forced)
        extend_node(tree, index, buffer + level->gathered - held, held);
    if (forced || node_is_running(level))
        close_node(tree, index, final_bits);
}

void skein_tree_finish(struct skein_tree *tree, struct skein_chain *result, unsigned final_bits)
{
    const size_t size = tree->plan->size;

    finish_level(tree, 0, final_bits);
    for (size_t i = 1; i < tree->height; i++) {
        const struct level *level = &tree->levels[i];
        if (level->consumed + level->gathered == size) {
            skein_chain_from_bytes(result, buffer_of(tree, level), size);
            return;
        }
        finish_level(tree, i, 0);
    }
    skein_chain_from_bytes(result, tree->levels[tree->height - 1].results, size);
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
