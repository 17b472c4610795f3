/* What the kernel tests share: the CPU level under test, and buffers fenced by guard pages. */
#pragma once

#include "impl/plans.h"
#include "tests/support/test.h"

/* The features that the level named on the command line allows and this CPU has. */
extern cpu_features level_features;

/* Whether to test a kernel with these needs. Notes one that is in the level but cannot run. */
bool level_runs(cpu_features needs);

/* Call first. Returns false on a bad command line. */
bool level_choose(int argc, char **argv);

/* The exit status: a skip, not a pass, if any kernel of the level could not run. */
int level_verdict(int failures);

enum {
    FENCED_BUFFERS = 3,
    FENCED_BYTES = 65536,
};

enum placement {
    AT_THE_END,   /* an overrun faults */
    AT_THE_START, /* an underrun faults */
    MISALIGNED,
    PLACEMENTS,
};

/* Room for `length` bytes in fenced buffer number `index`, filled with random bytes. */
uint8_t *fenced(size_t index, size_t length, enum placement placement);
