/* What `sum` was asked to do. */
#pragma once

#include "command/common/options.h"
#include "command/sum/hasher.h"

/* As in sha512sum, the last of --quiet, --status and --warn wins. */
enum verbosity {
    SAY_RESULTS,
    SAY_FAILURES,
    SAY_NOTHING,
    SAY_IMPROPER_LINES,
};

struct sum_request {
    struct options options;
    const char *const *paths; /* at least one, and then NULL */
    struct algorithm algorithm;
    bool has_algorithm, has_length;
    struct hash_settings settings;

    bool recurses, tags, marks_binary, ends_with_nul;

    bool checks, ignores_missing;
    bool is_strict, skips_foreign; /* the last of the two options wins */
    enum verbosity verbosity;
};

void read_sum_request(struct sum_request *request, int argc, char **argv);
