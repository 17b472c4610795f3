/* Which Skein a checksum is, and its names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_DIGEST_BITS = 65536,
    MAX_ALGORITHM_NAME = 32,
};

struct algorithm {
    unsigned state_bits, bits;
    bool is_tree;
};

bool algorithm_exists(struct algorithm algorithm);
bool algorithms_are_equal(struct algorithm a, struct algorithm b);

/* Reads Seine's and FreeBSD's names, and SKEIN-<state>-<bits> for any length, in any case. */
bool algorithm_parse(struct algorithm *algorithm, const char *name, size_t length);

/* The name that --tag writes. */
void algorithm_tag(char tag[MAX_ALGORITHM_NAME], struct algorithm algorithm);
