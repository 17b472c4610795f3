/* The benchmark's tables, which are Markdown. Each shows the rows whose names contain `filter`. */
#pragma once

#include "bench/chart.h"

enum {
    MAX_BARS = 32
};

/* Also fills in the chart's bars, and returns how many. */
size_t report_rows(const char *filter, struct bar bars[MAX_BARS]);
void report_sizes(const char *filter);
void report_levels(const char *filter);

/* Each row, and 64 bytes of those that sweep, against the module given to evp_load_other(). */
void report_gains(const char *filter);
