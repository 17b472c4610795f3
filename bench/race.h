/* Times Seine and its rivals on one row, in short interleaved turns. */
#pragma once

#include "bench/rows.h"

enum {
    MAX_RIVALS = 8
};

struct result {
    double nanoseconds; /* Seine's median for one call */
    size_t rival_count;
    struct {
        const char *label;
        double ratio; /* the median, over the turns, of the rival's time divided by Seine's */
        bool same_work;
    } rivals[MAX_RIVALS];
};

/* Ends the program if a rival on the same work gives another answer than Seine. */
struct result race(const struct row *row, size_t size);

/* The median time of 16 bytes through one of OpenSSL's own algorithms, nearly all of it EVP's. */
double evp_cost(const char *algorithm, enum pattern pattern);
