/* The object behind every hash and MAC. All are EVP_MACs: with no key, Skein-MAC is Skein. */
#pragma once

#include "python/native/arguments.h"

struct hash_facts {
    const char *name; /* It must last as long as the context. */
    size_t digest_size, block_size;
};

/* Takes over `context`, even if it fails. */
PyObject *new_hash(const struct module_state *state, EVP_MAC_CTX *context, struct hash_facts facts,
                   const Py_buffer *data);
/* `start` is only copied, and must outlast the hash. */
PyObject *new_hash_from(const struct module_state *state, const EVP_MAC_CTX *start,
                        struct hash_facts facts, const Py_buffer *data);
