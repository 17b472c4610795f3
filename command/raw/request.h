/* What `raw` was asked to do. Once read, it has no option that the cipher does not use. */
#pragma once

#include "command/common/bytes.h"
#include "command/common/options.h"
#include "command/raw/catalog.h"

enum {
    MAX_AAD_STRINGS = 126,
    SECTOR_UNIT = 512,
    TWEAK_BYTES = 16,
};

enum padding {
    PADDING_PKCS7,
    PADDING_ZERO,
    PADDING_NONE,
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
    struct cipher_facts cipher;
    const char *path;
    uint64_t skip, length; /* the length may be UNKNOWN_SIZE */

    struct bytes key, iv, tweak;
    enum padding padding;
    const char *cts_mode; /* or NULL */

    struct bytes aad[MAX_AAD_STRINGS];
    size_t aad_count;
    size_t tag_length; /* 0 if the mode has no tag */

    size_t sector_size; /* 0 for one message */
    uint64_t first_sector;
    bool counts_large_sectors;
    enum sector_iv sector_iv;
};

void read_raw_request(struct raw_request *request, int argc, char **argv);
void raw_request_clear(struct raw_request *request);
