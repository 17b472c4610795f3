#include "command/common/pipeline.h"

#include <stdint.h>
#include <stdlib.h>

#include "command/common/report.h"
#include "os/process.h"
#include "os/thread.h"

struct worker {
    struct run *run;
    struct os_thread thread;
};

/* Items are numbered from 0, and item n is in slot n modulo the number of slots. */
struct run {
    const struct pipeline *pipeline;

    struct os_lock taking; /* guards the next four */
    uint64_t taken;
    bool ended;
    size_t started;
    struct worker workers[MAX_THREADS];

    struct os_lock lock; /* guards the rest */
    struct os_condition advanced;
    uint64_t worked, given;
    bool someone_gives;
    bool *is_ready;
};

static void serve(struct worker *worker);

static void start_serving(void *worker)
{
    os_start_worker();
    serve(worker);
}

static void wait_until(struct run *run, const uint64_t *counter, uint64_t least)
{
    os_lock(&run->lock);
    while (*counter < least)
        os_wait(&run->advanced, &run->lock);
    os_unlock(&run->lock);
}

/* Starts a thread for each item taken but the last, so a job of one item starts none. */
static void add_worker(struct run *run)
{
    struct worker *worker = &run->workers[run->started];
    worker->run = run;
    if (os_thread_start(&worker->thread, start_serving, worker))
        run->started++;
}

static enum taken take_item(struct run *run, uint64_t *item)
{
    const struct pipeline *pipeline = run->pipeline;
    enum taken taken = TOOK_NOTHING;

    os_lock(&run->taking);
    if (!run->ended) {
        *item = run->taken++;
        if (*item >= pipeline->slots)
            wait_until(run, &run->given, *item - pipeline->slots + 1);
        taken = pipeline->take(pipeline->job, (size_t)(*item % pipeline->slots));
        run->ended = taken != TOOK_ONE;
        if (!run->ended && run->taken < pipeline->threads)
            add_worker(run);
    }
    os_unlock(&run->taking);
    return taken;
}

static void give_what_is_ready(struct run *run)
{
    const struct pipeline *pipeline = run->pipeline;

    run->someone_gives = true;
    for (size_t slot; run->is_ready[slot = (size_t)(run->given % pipeline->slots)];) {
        os_unlock(&run->lock);
        pipeline->give(pipeline->job, slot);
        os_lock(&run->lock);
        run->is_ready[slot] = false;
        run->given++;
        os_wake_all(&run->advanced);
    }
    run->someone_gives = false;
}

static void serve(struct worker *worker)
{
    struct run *run = worker->run;
    const struct pipeline *pipeline = run->pipeline;
    enum taken taken;

    for (uint64_t item; (taken = take_item(run, &item)) != TOOK_NOTHING;) {
        const size_t slot = (size_t)(item % pipeline->slots);
        if (pipeline->works_in_order)
            wait_until(run, taken == TOOK_LAST ? &run->given : &run->worked, item);
        pipeline->work(pipeline->job, slot, (size_t)(worker - run->workers));

        os_lock(&run->lock);
        run->is_ready[slot] = true;
        run->worked++;
        if (pipeline->works_in_order)
            os_wake_all(&run->advanced);
        if (!run->someone_gives)
            give_what_is_ready(run);
        os_unlock(&run->lock);
    }
}

void pipeline_run(const struct pipeline *pipeline)
{
    struct run run = {
        .pipeline = pipeline,
        .taking = OS_LOCK_INIT,
        .started = 1,
        .workers = {{.run = &run}},
        .lock = OS_LOCK_INIT,
        .advanced = OS_CONDITION_INIT,
        .is_ready = allocate(pipeline->slots, sizeof(bool)),
    };

    serve(&run.workers[0]);
    for (size_t i = 1; i < run.started; i++)
        os_thread_join(&run.workers[i].thread);
    free(run.is_ready);
}
