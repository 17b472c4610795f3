/* The files that the operands stand for. With recursion, a folder stands for the files under it. */
#pragma once

#include "command/sum/batch.h"

struct walk {
    const char *const *operands; /* those still to come, and then NULL */
    bool recurses;
    struct folder *innermost;
};

/* Sets the entry's path, and its error if that is a folder which cannot be read. */
enum taken walk_next(struct walk *walk, struct entry *entry);
