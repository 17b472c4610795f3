/*
 * Skein's two parallel jobs on Threefish's lanes: the nodes of a tree, and output blocks. The
 * including file first includes a header of impl/vector.
 */
#pragma once

#include "impl/threefish/lanes.h"

#include "impl/skein/compress.h"

ALWAYS_INLINE void hash_nodes_sized(uint8_t *results, const struct skein_nodes *nodes, size_t words,
                                    struct key_rings *rings)
{
    const size_t sets = sets_of(words), size = 8 * words;
    const uint8_t *sources[BATCH_BLOCKS(4)];
    word chain[SKEIN_MAX_WORDS], message[SKEIN_MAX_WORDS], positions[STATE_VECTORS / 4];

    list_windows(rings, words);
    /* Spare lanes hash the last node again. */
    for (size_t i = 0; i < BATCH_BLOCKS(words); i++)
        sources[i] = nodes->data + min_size(i, nodes->count - 1) * nodes->node_bytes;
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        chain[i] = word_repeat(nodes->chain[i % words]);
    UNROLLED
    for (size_t set = 0; set < sets; set++)
        positions[set] = count_blocks(nodes->position, nodes->node_bytes, words, set);

    for (size_t at = 0; at < nodes->node_bytes; at += size) {
        const uint64_t flags = nodes->flags | (at == 0 ? UBI_FIRST : 0) |
                               (at + size == nodes->node_bytes ? UBI_FINAL : 0);
        load_lanes(message, words, sources, at);
        UNROLLED
        for (size_t set = 0; set < sets; set++)
            positions[set] = word_add(positions[set], word_repeat(size));
        compress_words(chain, words, sets, rings, message, positions, flags);
    }
    store_batch(results, NULL, 0, chain, words);
}

ALWAYS_INLINE void hash_nodes_any_size(uint8_t *results, const struct skein_nodes *nodes,
                                       size_t words)
{
    struct key_rings rings;
    if (served_words(words) == 4)
        hash_nodes_sized(results, nodes, 4, &rings);
    else if (served_words(words) == 8)
        hash_nodes_sized(results, nodes, 8, &rings);
    else
        hash_nodes_sized(results, nodes, 16, &rings);
}

static void lanes_hash_nodes(uint8_t *results, const struct skein_nodes *nodes, size_t words)
{
    hash_nodes_any_size(results, nodes, words);
}

/* An output block is the encryption of its own number, with that number fed forward. */
ALWAYS_INLINE void output_sized(const struct threefish_schedule *schedule, uint64_t first,
                                uint8_t *out, const uint8_t *mask, size_t blocks, size_t words)
{
    const size_t sets = sets_of(words);
    for (size_t done = 0; done < blocks; done += BATCH_BLOCKS(words)) {
        word x[SKEIN_MAX_WORDS];
        UNROLLED
        for (size_t i = 0; i < sets * words; i++)
            x[i] =
                i % words == 0 ? count_blocks(first + done, 1, words, i / words) : word_repeat(0);
        encrypt_words(schedule, x, words, sets);
        UNROLLED
        for (size_t set = 0; set < sets; set++)
            x[set * words] = word_xor(x[set * words], count_blocks(first + done, 1, words, set));
        store_batch(out, mask, done * 8 * words, x, words);
    }
}

ALWAYS_INLINE void output_any_size(const struct threefish_schedule *schedule, uint64_t first,
                                   uint8_t *out, const uint8_t *mask, size_t blocks)
{
    if (served_words(schedule->words) == 4)
        output_sized(schedule, first, out, mask, blocks, 4);
    else if (served_words(schedule->words) == 8)
        output_sized(schedule, first, out, mask, blocks, 8);
    else
        output_sized(schedule, first, out, mask, blocks, 16);
}

static void lanes_output(const struct threefish_schedule *schedule, uint64_t first, uint8_t *out,
                         const uint8_t *mask, size_t blocks)
{
    output_any_size(schedule, first, out, mask, blocks);
}

#define LANES_KERNEL(label, features, words, fewest_lanes)                                         \
    {                                                                                              \
        .name = (label), .needs = (features), .lanes = BATCH_BLOCKS(words),                        \
        .break_even = (fewest_lanes), .nodes_stack = HUGE_STACK, .output_stack = MEDIUM_STACK,     \
        .hash_nodes = lanes_hash_nodes, .output = lanes_output                                     \
    }
