/*
 * Passes a sequence of items through three stages, on several threads.
 *
 * No thread belongs to a stage. Each takes an item and works on it while it is still in that
 * core's cache, and whichever finishes the oldest item gives out all that are ready. So the stages
 * overlap, the results keep their order, and a thread that cannot start only costs time.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_THREADS = 64,
};

enum taken {
    TOOK_NOTHING,
    TOOK_ONE,
    TOOK_LAST,
};

/* An item lives in one of the caller's slots, from `take` until `give` returns. */
struct pipeline {
    void *job;
    size_t slots, threads;
    bool works_in_order;
    /* Items are taken one at a time, in order. */
    enum taken (*take)(void *job, size_t slot);
    /*
     * Items are worked on side by side, unless `works_in_order`. Then the last also waits until the
     * others are given, so that a failure at the end cuts no output off. `thread` is below
     * `threads`.
     */
    void (*work)(void *job, size_t slot, size_t thread);
    /* Items are given one at a time, in order. */
    void (*give)(void *job, size_t slot);
};

void pipeline_run(const struct pipeline *pipeline);
