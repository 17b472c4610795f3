/* What became of the names, in the words that end the build info. */
#pragma once

#include "provider/provider.h"

#define REASON_NO_MEMORY "memory ran out"

struct report {
    size_t entered, left_out;
    const char *reason; /* why some or all are missing, or NULL */
};

/* Writes nothing if the build info says so already, since another thread may be reading it. */
void report_in_build_info(struct provider *provider, struct report report);
