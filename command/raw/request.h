/* What `raw` was asked to do. Once read, it has no option that the cipher does not use. */
#pragma once

#include "command/common/bytes.h"
#include "command/common/options.h"
#include "library/layer/message.h"

enum {
    MAX_AAD_STRINGS = 126,
    SECTOR_UNIT = 512,
    SECTOR_IV_BYTES = 16,
};

enum sector_iv {
    IV_PLAIN64,
    IV_PLAIN,
    IV_BENBI,
    IV_ESSIV,
    IV_NULL,
};

struct raw_request {
    struct options options;
    bool encrypting;
    const char *path, *input_name;
    uint64_t skip, length; /* The length may be UNKNOWN_SIZE. */

    struct bytes key, iv, tweak;
    struct bytes aad[MAX_AAD_STRINGS];
    size_t aad_count;

    struct keying keying;
    struct keyed keyed;
    struct message message; /* It has started. For sectors, its context is only copied. */

    size_t sector_size; /* It is 0 for one message. */
    uint64_t first_sector;
    bool counts_large_sectors;
    enum sector_iv sector_iv;
};

void read_raw_request(struct raw_request *request, int argc, char **argv);
void raw_request_clear(struct raw_request *request);

static inline struct span span_of(struct bytes bytes)
{
    return (struct span){bytes.data, bytes.length};
}
