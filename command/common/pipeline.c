#include "command/common/pipeline.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

#include "command/common/report.h"

struct worker {
    struct run *run;
    pthread_t thread;
};

/* Items are numbered from 0, and item n is in slot n modulo the number of slots. */
struct run {
    const struct pipeline *pipeline;

    pthread_mutex_t taking; /* guards the next four */
    uint64_t taken;
    bool ended;
    size_t started;
    struct worker workers[MAX_THREADS];

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t advanced;
    uint64_t worked, given;
    bool someone_gives;
    bool *is_ready;
};

static void *serve(void *argument);

static void wait_until(struct run *run, const uint64_t *counter, uint64_t least)
{
    pthread_mutex_lock(&run->lock);
    while (*counter < least)
        pthread_cond_wait(&run->advanced, &run->lock);
    pthread_mutex_unlock(&run->lock);
}

/* One for each item, so that a small job starts none. */
static void add_worker(struct run *run)
{
    struct worker *worker = &run->workers[run->started];
    worker->run = run;
    if (pthread_create(&worker->thread, NULL, serve, worker) == 0)
        run->started++;
}

static enum taken take_item(struct run *run, uint64_t *item)
{
    const struct pipeline *pipeline = run->pipeline;
    enum taken taken = TOOK_NOTHING;

    pthread_mutex_lock(&run->taking);
    if (!run->ended) {
        *item = run->taken++;
        if (*item >= pipeline->slots)
            wait_until(run, &run->given, *item - pipeline->slots + 1);
        taken = pipeline->take(pipeline->job, (size_t)(*item % pipeline->slots));
        run->ended = taken != TOOK_ONE;
        if (!run->ended && run->taken < pipeline->threads)
            add_worker(run);
    }
    pthread_mutex_unlock(&run->taking);
    return taken;
}

static void give_what_is_ready(struct run *run)
{
    const struct pipeline *pipeline = run->pipeline;

    run->someone_gives = true;
    for (size_t slot; run->is_ready[slot = (size_t)(run->given % pipeline->slots)];) {
        pthread_mutex_unlock(&run->lock);
        pipeline->give(pipeline->job, slot);
        pthread_mutex_lock(&run->lock);
        run->is_ready[slot] = false;
        run->given++;
        pthread_cond_broadcast(&run->advanced);
    }
    run->someone_gives = false;
}

static void *serve(void *argument)
{
    const struct worker *worker = argument;
    struct run *run = worker->run;
    const struct pipeline *pipeline = run->pipeline;
    enum taken taken;

    for (uint64_t item; (taken = take_item(run, &item)) != TOOK_NOTHING;) {
        const size_t slot = (size_t)(item % pipeline->slots);
        if (pipeline->works_in_order)
            wait_until(run, taken == TOOK_LAST ? &run->given : &run->worked, item);
        pipeline->work(pipeline->job, slot, (size_t)(worker - run->workers));

        pthread_mutex_lock(&run->lock);
        run->is_ready[slot] = true;
        run->worked++;
        if (pipeline->works_in_order)
            pthread_cond_broadcast(&run->advanced);
        if (!run->someone_gives)
            give_what_is_ready(run);
        pthread_mutex_unlock(&run->lock);
    }
    return NULL;
}

void pipeline_run(const struct pipeline *pipeline)
{
    struct run run = {
        .pipeline = pipeline,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .started = 1,
        .workers = {{.run = &run}},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
        .is_ready = allocate(pipeline->slots, sizeof(bool)),
    };

    serve(&run.workers[0]);
    for (size_t i = 1; i < run.started; i++)
        pthread_join(run.workers[i].thread, NULL);
    free(run.is_ready);
}
