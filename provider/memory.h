/* Memory for contexts and for what they own. Failure raises an error; freeing wipes. */
#pragma once

#include "provider/errors.h"

/* Zeroed, and aligned for the widest vector. Also fails if a setting is bad. */
void *context_new(const struct provider *provider, size_t size);
void *context_copy(const struct provider *provider, const void *context, size_t size);
void context_free(void *context, size_t size);

/* A private copy of a string of any length. Starts zeroed, which is empty. */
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
void bytes_clear(struct owned_bytes *bytes);
