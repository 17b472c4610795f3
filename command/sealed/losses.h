/* What `decrypt --salvage` could not bring back. Each loss is named on standard error. */
#pragma once

#include "command/sealed/range.h"

/* Zeroed but for the name, at first. */
struct losses {
    const char *name;
    struct range current; /* not yet named, since the next chunk may add to it */
    bool has_any;
};

/* Call it in order, for the chunks whose verdict hurts the range, or that end before it does. */
void losses_add(struct losses *losses, struct range wanted, struct chunk chunk,
                enum verdict verdict);

/* Names the last loss, and takes over any error of the input, which must not cost the output. */
void losses_finish(struct losses *losses, struct input *input);
