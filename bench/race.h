/*
 * Times contenders in short interleaved turns, a "heat" of them at a time.
 *
 * A busy neighbour slows some code far more than other code, and so can an unlucky address. So a
 * race has at least two heats, each on fresh memory and at another depth of the stack. It goes on
 * until there is one in which every contender's median is close to its best turn of any heat.
 */
#pragma once

#include "bench/peers/peer.h"

enum {
    MAX_CONTENDERS = 10
};

enum pattern {
    STREAM,   /* one endless message, a piece of the race's size at a time */
    MESSAGES, /* whole messages of that size, each with its own IV */
    NEW_KEYS, /* the same, each under a new key */
};

/* One with no peer, or whose peer lacks the algorithm, drops out. */
struct contender {
    const struct peer *peer;
    const char *algorithm;
    const char *label;
    const char *level; /* of Seine's kernels, or NULL */
};

struct race {
    struct contender contenders[MAX_CONTENDERS];
    enum pattern pattern;
    size_t size;
    bool decrypting;
    bool is_brief; /* shorter turns, for tables with many cells */
};

struct result {
    size_t count;
    struct standing {
        const char *label;
        double median, best; /* nanoseconds for one call */
        double ratio;        /* the median, over the turns, of its time divided by the first's */
        bool same_work;      /* as the first's */
    } standings[MAX_CONTENDERS];
    bool is_steady; /* if not, these are the figures of the least disturbed heat */
};

/* Ends the program if a contender on the same work gives another answer than the first. */
struct result race_run(const struct race *race);

/*
 * A neighbour may stay busy for a whole race. Fixed work by this peer then joins every heat, and
 * must be close to its best turn of the whole run.
 */
void race_watch(const struct peer *peer);
