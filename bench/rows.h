/* What the benchmark measures. */
#pragma once

#include "bench/contenders.h"

enum pattern {
    STREAM,   /* one endless message, a piece of the row's size at a time */
    MESSAGES, /* whole messages of that size, each with its own IV */
    NEW_KEYS, /* the same, each under a new key */
};

/* A contender on other work than the row's own. */
struct yardstick {
    const struct peer *peer;
    const char *algorithm;
    const char *label;
};

enum {
    MAX_YARDSTICKS = 4
};

/* Every library that has the row's algorithm competes too. */
struct row {
    const char *label;
    const char *algorithm;
    enum pattern pattern;
    size_t size;
    bool decrypting;
    bool two_threads;
    bool sweeps; /* also runs at each size under --sizes */
    bool in_chart;
    struct yardstick yardsticks[MAX_YARDSTICKS];
};

/* Ends with a NULL label. */
extern const struct row rows[];
