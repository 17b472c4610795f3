/* What the benchmark measures. */
#pragma once

#include "bench/contenders.h"
#include "bench/race.h"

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
    struct contender yardsticks[MAX_YARDSTICKS]; /* mostly on other work than the row's own */
};

/* Ends with a NULL label. */
extern const struct row rows[];

/* Seine first, and then its rivals. */
struct result race_row(const struct row *row, size_t size, bool is_brief);
struct result race_row_against_other_module(const struct row *row, size_t size);
