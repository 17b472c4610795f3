/* A random key, IV and associated data that suit any listed cipher. */
#pragma once

#include "tests/support/evp.h"

struct sample {
    struct message message; /* points into this struct */
    uint8_t key[128], iv[128], aad[80];
    int mode;
    size_t block; /* the cipher's true block size */
    size_t unit;  /* a message is a multiple of this */
    size_t piece; /* so is every update but the last */
    size_t least; /* the shortest message */
    bool takes_one_update;
    bool is_skein, is_siv, is_gcm_siv, wraps;
};

void sample_init(struct sample *sample, const char *name);

/* The nearest length, not above `length` unless it must be, that the cipher takes. */
size_t sample_length(const struct sample *sample, size_t length);
