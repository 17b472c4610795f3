/* Tells whether a regular file stayed as it was while it was read. Growing is no change. */
#pragma once

#include "os/file.h"

struct watch {
    struct os_facts facts; /* from before the first read */
    uint64_t start, end;   /* of what was read since the last seek */
    uint64_t fingerprint;  /* of that */
};

enum change {
    UNCHANGED,
    SHRUNK,
    REWRITTEN,
};

void watch_from(struct watch *watch, uint64_t position);
void watch_add(struct watch *watch, const uint8_t *data, size_t length);

/* `ended_early` says that the file gave less than its size had promised. */
enum change watch_verdict(const struct watch *watch, int file, bool ended_early);
