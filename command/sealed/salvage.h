/* Writes what `decrypt --salvage` can prove, and names each loss on standard error. */
#pragma once

#include "command/sealed/range.h"

enum {
    /* The file's end is sought in so many chunks at each end of a final stretch of damage. */
    SUSPECTS_AT_EACH_END = 4,
    MAX_SUSPECTS = 2 * SUSPECTS_AT_EACH_END,
};

/* The caller sets the first three fields, and leaves the others zero. */
struct salvage {
    struct input *input;
    struct output *output;
    struct range wanted;

    bool has_complained, has_ended;
    uint64_t settled; /* the text before this offset is written or passed over */

    /*
     * A damaged chunk may be the file's last, with other bytes after it. So its zeros wait until a
     * sound chunk follows or the input ends, and some such chunks are kept as suspects.
     */
    bool is_in_damage;
    struct chunk latest; /* its data is not kept */
    struct chunk suspects[MAX_SUSPECTS];
    uint64_t suspect_count; /* includes those that were dropped */
};

/* Takes the chunks in order, each with what chunk_open() gave. */
void salvage_add(struct salvage *salvage, struct chunk chunk, enum verdict verdict,
                 const uint8_t *text);

/* Writes what still waits. It also reports and clears an error of the input, to keep the output. */
void salvage_finish(struct salvage *salvage, EVP_CIPHER_CTX *context);
