/* Memory for contexts and for what they own, from OpenSSL's allocator. Failure raises an error. */
#pragma once

#include "provider/errors.h"

/* Neither zeroed nor wiped. */
void *memory_new(const struct provider *provider, size_t size, const char *purpose);
void memory_free(const struct provider *provider, void *memory);

/* Zeroed, aligned for the widest vector, and wiped when freed. Also fails if a setting is bad. */
void *context_new(const struct provider *provider, size_t size);
void *context_copy(const struct provider *provider, const void *context, size_t size);
void context_free(const struct provider *provider, void *context, size_t size);

/* A private copy of a string of any length. Starts zeroed, which is empty. Clearing wipes it. */
struct owned_bytes {
    uint8_t *data;
    size_t length;
};

/* On failure these leave `bytes` as it was. */
int bytes_set(const struct provider *provider, struct owned_bytes *bytes, const uint8_t *data,
              size_t length);
int bytes_append(const struct provider *provider, struct owned_bytes *bytes, const uint8_t *data,
                 size_t length);

/* After its holder was copied: gives `bytes` storage of its own, or on failure none. */
int bytes_unshare(const struct provider *provider, struct owned_bytes *bytes);
void bytes_clear(const struct provider *provider, struct owned_bytes *bytes);
