/* The Skein digests: what a row of their table holds, and the calls that they share. */
#pragma once

#include "provider/skein_job.h"

enum digest_kind {
    FIXED_DIGEST,
    /* Leaves of 64 blocks, all directly under the root. */
    TREE_DIGEST,
    /* Longer than stock callers' buffers, so it advertises less and must be read as an XOF. */
    OVERSIZED_DIGEST,
    ENDLESS_DIGEST,
};

struct digest_algorithm {
    const char *name;
    enum digest_kind kind;
    size_t state_size;
    size_t output_size; /* for an endless digest, what a plain final gives */
};

struct digest {
    struct skein_job job; /* first, for its setters */
    const struct digest_algorithm *algorithm;
    const struct skein_chain *start;
    bool has_xoflen;
    size_t xoflen;
};

static inline uint64_t digest_output_bits(const struct digest_algorithm *algorithm)
{
    return algorithm->kind == ENDLESS_DIGEST ? SKEIN_ENDLESS : 8 * algorithm->output_size;
}

/* `index` is the algorithm's place in provider->digest_starts, which the first of these fills. */
void digest_prepare(struct provider *provider, const struct digest_algorithm *algorithm,
                    size_t index);
void *digest_new(const struct provider *provider, const struct digest_algorithm *algorithm,
                 size_t index);
int digest_get_constants(const struct digest_algorithm *algorithm, OSSL_PARAM params[]);
const OSSL_PARAM *digest_settable(const struct digest_algorithm *algorithm);
const OSSL_PARAM *digest_gettable(const struct digest_algorithm *algorithm);

OSSL_FUNC_digest_freectx_fn digest_free;
OSSL_FUNC_digest_dupctx_fn digest_dup;
OSSL_FUNC_digest_init_fn digest_init;
OSSL_FUNC_digest_update_fn digest_update;
OSSL_FUNC_digest_final_fn digest_final;
OSSL_FUNC_digest_set_ctx_params_fn digest_set_params;
OSSL_FUNC_digest_get_ctx_params_fn digest_get_params;
OSSL_FUNC_digest_gettable_params_fn digest_gettable_constants;

/* Only newer hosts call these two. */
int digest_squeeze(void *context, uint8_t *out, size_t *written, size_t length);
void digest_copy(void *to, void *from);
