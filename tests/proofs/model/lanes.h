/* Stands in for the widths of Skein's vector kernels. */
#pragma once

#include "tests/proofs/model/skein.h"

static struct skein_lanes_kernel wide, narrow;

/* A plan has no kernel, one, or two. Each has any number of lanes that SKEIN_BATCH_BYTES allows. */
static inline void use_any_lanes(void)
{
    wide.lanes = nondet_size() & 63;
    narrow.lanes = nondet_size() & 63;
    ASSUME(narrow.lanes > 0 && narrow.lanes <= wide.lanes);
    ASSUME(bytes_in(wide.lanes) <= SKEIN_BATCH_BYTES);
    plan.lanes = nondet_bool() ? &wide : NULL;
    plan.fewer_lanes = plan.lanes && nondet_bool() ? &narrow : NULL;
}
