/* The object behind every hash and MAC. All are EVP_MACs: with no key, Skein-MAC is Skein. */
#pragma once

#include "python/native/arguments.h"

struct hash_facts {
    const char *name; /* It must last as long as the context. */
    size_t digest_size, block_size;
};

/*
 * Takes over `context`, even if it fails. Without one the hash begins as `start`, which is only
 * copied and must outlast it. With neither, the provider's error is raised.
 */
PyObject *new_hash(const struct module_state *state, EVP_MAC_CTX *context, const EVP_MAC_CTX *start,
                   struct hash_facts facts, const Py_buffer *data);
