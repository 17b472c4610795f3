#include "command/sum/batch.h"

#include "command/common/input.h"
#include "command/common/report.h"

enum {
    /* How far the others may run ahead of one large file. */
    SLOTS = 256,
    LARGE_FILE = 8 * 1024 * 1024,
};

struct slot {
    struct entry entry;
    bool is_last, waits_for_turn;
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
 * large file that can use more than one thread, or that leaves the others nothing to do.
 */
static bool must_wait_for_turn(const struct run *run, const struct slot *slot)
{
    const bool is_only_one = slot->is_last && slot == run->slots;
    struct stat status;

    if (strcmp(slot->entry.path, "-") == 0)
        return true;
    if (stat(slot->entry.path, &status) != 0)
        return false;
    return !S_ISREG(status.st_mode) ||
           (status.st_size >= LARGE_FILE && (slot->entry.algorithm.is_tree || is_only_one));
}

static void hash_entry(struct hasher *hasher, struct entry *entry, size_t threads)
{
    entry->digest = allocate(entry->algorithm.bits / 8, 1);
    entry->error = hash_file(hasher, entry->digest, entry->path, entry->algorithm, threads);
}

static void work(void *job, size_t index, size_t thread)
{
    struct run *run = job;
    struct slot *slot = &run->slots[index];

    if (!slot->entry.path)
        return;
    slot->waits_for_turn = must_wait_for_turn(run, slot);
    if (!slot->waits_for_turn)
        hash_entry(&run->hashers[thread], &slot->entry, 1);
}

static void give(void *job, size_t index)
{
    struct run *run = job;
    struct entry *entry = &run->slots[index].entry;

    if (run->slots[index].waits_for_turn)
        hash_entry(&run->hasher_in_turn, entry, run->batch->threads);
    run->batch->report(run->batch->job, entry);
    free(entry->path);
    free(entry->expected);
    free(entry->digest);
}

void batch_run(const struct batch *batch)
{
    struct run run = {.batch = batch, .hasher_in_turn.settings = batch->settings};

    for (size_t i = 0; i < batch->threads; i++)
        run.hashers[i].settings = batch->settings;
    pipeline_run(&(struct pipeline){
        .job = &run,
        .slots = SLOTS,
        .threads = batch->threads,
        .take = take,
        .work = work,
        .give = give,
    });
    for (size_t i = 0; i < batch->threads; i++)
        hasher_clear(&run.hashers[i]);
    hasher_clear(&run.hasher_in_turn);
}
