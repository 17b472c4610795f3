#include "command/sum/batch.h"

#include "command/common/input.h"
#include "command/common/report.h"

enum {
    /* How far the others may run ahead of one large file. */
    SLOTS = 256,
    LARGE_FILE = 8 * 1024 * 1024,
};

enum plan {
    HASH_AT_ONCE,
    HASH_IN_TURN,
    PASS_OVER,
};

struct slot {
    struct entry entry;
    bool is_last;
    enum plan plan;
};

struct run {
    const struct batch *batch;
    struct slot slots[SLOTS];
    struct hasher hashers[MAX_THREADS], hasher_in_turn;
};

static enum taken take(void *job, size_t index)
{
    struct run *run = job;
    struct slot *slot = &run->slots[index];

    *slot = (struct slot){0};
    const enum taken taken = run->batch->next(run->batch->job, &slot->entry);
    slot->is_last = taken == TOOK_LAST;
    return taken;
}

/*
 * Two names may lead to one pipe, so whatever is not a plain file is read in its turn. So is a
 * large file that can use more than one thread, or that leaves the others nothing to do, and so
 * is the output, as in `skeinsum * >SUMS`, which would otherwise grow while it is read.
 */
static enum plan plan_from(const struct run *run, const struct slot *slot,
                           const struct os_facts *facts)
{
    const struct entry *entry = &slot->entry;
    const bool is_only_one = slot->is_last && slot == run->slots;

    if (facts->kind != OS_REGULAR || output_is_at(run->batch->output, entry->path, facts))
        return entry->was_found ? PASS_OVER : HASH_IN_TURN;
    return facts->size >= LARGE_FILE && (entry->algorithm.is_tree || is_only_one) ? HASH_IN_TURN
                                                                                  : HASH_AT_ONCE;
}

static enum plan plan_by_name(const struct run *run, const struct slot *slot)
{
    const struct entry *entry = &slot->entry;
    struct os_facts facts;

    if (strcmp(entry->path, "-") == 0)
        return HASH_IN_TURN;
    if (entry->was_found && output_has_draft_at(run->batch->output, entry->path))
        return PASS_OVER;
    if (!(entry->was_found ? os_look_at_name : os_look_at_path)(entry->path, &facts))
        return HASH_AT_ONCE;
    return plan_from(run, slot, &facts);
}

static void hash_opened(struct hasher *hasher, struct entry *entry, struct input *input,
                        size_t threads)
{
    entry->digest = allocate(entry->algorithm.bits / 8, 1);
    hash_input(hasher, entry->digest, input, entry->algorithm, threads);
    entry->was_empty_pipe = input_was_empty_pipe(input);
}

static void hash_entry(struct hasher *hasher, struct entry *entry, size_t threads)
{
    struct input input;

    if ((entry->was_found ? input_try_open_found : input_try_open)(&input, entry->path)) {
        hash_opened(hasher, entry, &input, threads);
        input_close(&input);
    }
    entry->error = input.error;
}

static void work(void *job, size_t index, size_t thread)
{
    struct run *run = job;
    struct slot *slot = &run->slots[index];
    struct entry *entry = &slot->entry;
    struct input input;

    if (!entry->path || entry->error)
        return;
    /* The walk saw a plain file, so its name need not be looked up before it is opened. */
    if (entry->was_found && input_try_open_found(&input, entry->path)) {
        slot->plan = plan_from(run, slot, &input.facts);
        if (slot->plan == HASH_AT_ONCE)
            hash_opened(&run->hashers[thread], entry, &input, 1);
        input_close(&input);
        entry->error = input.error;
        return;
    }
    slot->plan = plan_by_name(run, slot);
    if (slot->plan == HASH_AT_ONCE)
        hash_entry(&run->hashers[thread], entry, 1);
}

static void give(void *job, size_t index)
{
    struct run *run = job;
    struct entry *entry = &run->slots[index].entry;

    if (run->slots[index].plan == HASH_IN_TURN)
        hash_entry(&run->hasher_in_turn, entry, run->batch->threads);
    if (run->slots[index].plan != PASS_OVER)
        run->batch->report(run->batch->job, entry);
    free(entry->path);
    free(entry->expected);
    free(entry->digest);
}

void batch_run(const struct batch *batch)
{
    struct run *run = allocate(1, sizeof *run);

    run->batch = batch;
    run->hasher_in_turn.settings = batch->settings;
    for (size_t i = 0; i < batch->threads; i++)
        run->hashers[i].settings = batch->settings;
    pipeline_run(&(struct pipeline){
        .job = run,
        .slots = SLOTS,
        .threads = batch->threads,
        .take = take,
        .work = work,
        .give = give,
    });
    for (size_t i = 0; i < batch->threads; i++)
        hasher_clear(&run->hashers[i]);
    hasher_clear(&run->hasher_in_turn);
    free(run);
}
