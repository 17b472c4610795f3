#include "impl/skein/ubi.h"

static void compress(struct ubi *ubi, const struct skein_plan *plan, const uint8_t *blocks,
                     size_t count, size_t step)
{
    skein_compress(plan, ubi->chain.words, ubi->tweak, blocks, count, step);
}

void ubi_start(struct ubi *ubi, const struct skein_chain *chain, uint64_t flags, uint64_t position)
{
    ubi->chain = *chain;
    ubi->tweak[0] = position;
    ubi->tweak[1] = flags | UBI_FIRST;
    ubi->buffered = 0;
}

void ubi_update(struct ubi *ubi, const struct skein_plan *plan, const uint8_t *data, size_t length)
{
    const size_t size = plan->size;

    if (length == 0)
        return;
    if (ubi->buffered > 0 && length > size - ubi->buffered) {
        const size_t taken = size - ubi->buffered;
        memcpy(ubi->buffer + ubi->buffered, data, taken);
        compress(ubi, plan, ubi->buffer, 1, size);
        ubi->buffered = 0;
        data += taken;
        length -= taken;
    }
    if (length > size) {
        const size_t blocks = (length - 1) / size;
        compress(ubi, plan, data, blocks, size);
        data += blocks * size;
        length -= blocks * size;
    }
    memcpy(ubi->buffer + ubi->buffered, data, length);
    ubi->buffered += length;
}

void ubi_finish(struct ubi *ubi, const struct skein_plan *plan, unsigned final_bits)
{
    if (final_bits > 0 && ubi->buffered > 0) {
        uint8_t *last = &ubi->buffer[ubi->buffered - 1];
        const unsigned pad = 0x80U >> final_bits;
        *last = (uint8_t)((*last & -pad) | pad);
        ubi->tweak[1] |= UBI_BIT_PAD;
    }
    memset(ubi->buffer + ubi->buffered, 0, plan->size - ubi->buffered);
    ubi->tweak[1] |= UBI_FINAL;
    compress(ubi, plan, ubi->buffer, 1, ubi->buffered);
}

void ubi_absorb(struct skein_chain *chain, const struct skein_plan *plan, enum ubi_type type,
                const uint8_t *data, size_t length)
{
    struct ubi ubi;
    ubi_start(&ubi, chain, ubi_flags(type, 0), 0);
    ubi_update(&ubi, plan, data, length);
    ubi_finish(&ubi, plan, 0);
    *chain = ubi.chain;
    wipe(&ubi, sizeof ubi);
}

void skein_chain_to_bytes(uint8_t *out, const struct skein_chain *chain, size_t size)
{
    for (size_t i = 0; i < size / 8; i++)
        store_le64(out + 8 * i, chain->words[i]);
}

void skein_chain_from_bytes(struct skein_chain *chain, const uint8_t *in, size_t size)
{
    for (size_t i = 0; i < size / 8; i++)
        chain->words[i] = load_le64(in + 8 * i);
}
