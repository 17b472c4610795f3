/* Finds a file's keys for --salvage, whatever has become of its header apart from the salt. */
#pragma once

#include "command/common/input.h"
#include "command/sealed/keys.h"

enum mending {
    HEADER_WAS_SOUND,
    FIELDS_WERE_MENDED,
    CHECK_WAS_PASSED_OVER,
    NOTHING_FITS,
    /* Nothing fits of what was tried, and scrypt lacked the memory for some cost. */
    COSTS_WERE_LEFT_OUT,
};

static inline bool mending_succeeded(enum mending mending)
{
    return mending != NOTHING_FITS && mending != COSTS_WERE_LEFT_OUT;
}

/*
 * Tries each cipher at each cost, against the check value and then against the first chunks. The
 * input stands at the end of the header, before and after.
 */
enum mending mend_header(struct file_keys *keys, const struct header *header,
                         const struct bytes *secret, bool is_password, struct input *input);
