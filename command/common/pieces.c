#include "command/common/pieces.h"

#include "command/common/bytes.h"
#include "command/common/pipeline.h"
#include "command/common/report.h"

enum {
    MEMORY_BUDGET = 32 * 1024 * 1024,
    PAGE = 4096,
    /* Work that must keep its order has use for three threads: to read, to work and to write. */
    ORDERED_THREADS = 3,
};

struct run {
    const struct pieces *pieces;
    struct piece *slots;
    uint64_t offset;
};

static enum taken take(void *job, size_t slot)
{
    struct run *run = job;
    const struct pieces *pieces = run->pieces;
    struct piece *piece = &run->slots[slot];

    if (!piece->data) {
        piece->memory = allocate(pieces->room + PAGE, 1);
        piece->data = (uint8_t *)piece->memory + (PAGE - (uintptr_t)piece->memory % PAGE);
    }
    piece->length = input_read_piece(pieces->input, piece->data, pieces->size, pieces->reserve,
                                     &piece->is_last);
    /* What a failed read leaves must not be finished off as if it were the end. */
    if (pieces->input->error)
        return TOOK_NOTHING;
    piece->offset = run->offset;
    piece->result = piece->data;
    piece->result_length = piece->length;
    run->offset += piece->length;
    return piece->is_last ? TOOK_LAST : TOOK_ONE;
}

static void work(void *job, size_t slot, size_t thread)
{
    const struct run *run = job;
    run->pieces->work(run->pieces->job, &run->slots[slot], thread);
}

static void give(void *job, size_t slot)
{
    const struct run *run = job;
    struct piece *piece = &run->slots[slot];

    if (run->pieces->review)
        run->pieces->review(run->pieces->job, piece);
    if (run->pieces->output)
        output_write(run->pieces->output, piece->result, piece->result_length);
    if (*piece->fault)
        fail(run->pieces->input->name, "%s", piece->fault);
}

void pieces_run(const struct pieces *pieces)
{
    const size_t threads =
        pieces->works_in_order ? smaller(pieces->threads, ORDERED_THREADS) : pieces->threads;
    /* When pieces are worked on side by side, spare slots let the others pass a late thread. */
    const size_t spare = pieces->works_in_order || threads == 1 ? 0 : threads;
    const size_t slots = smaller(threads + spare, MEMORY_BUDGET / pieces->room);
    struct run run = {pieces, allocate(slots, sizeof(struct piece)), pieces->offset};

    pipeline_run(&(struct pipeline){
        .job = &run,
        .slots = slots,
        .threads = smaller(threads, slots),
        .works_in_order = pieces->works_in_order,
        .take = take,
        .work = work,
        .give = give,
    });
    for (size_t i = 0; i < slots && run.slots[i].data; i++) {
        OPENSSL_cleanse(run.slots[i].data, pieces->room);
        free(run.slots[i].memory);
    }
    free(run.slots);
}
