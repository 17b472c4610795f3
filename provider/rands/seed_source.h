/* Where a DRBG gets its seeds: its parent, or without one, OpenSSL's own source. */
#pragma once

#include "provider/errors.h"

struct seed_source {
    const struct provider *provider;
    void *parent;
    OSSL_FUNC_rand_enable_locking_fn *enable_locking;
    OSSL_FUNC_rand_lock_fn *lock;
    OSSL_FUNC_rand_unlock_fn *unlock;
    OSSL_FUNC_rand_get_ctx_params_fn *get_params;
    OSSL_FUNC_rand_get_seed_fn *get_seed;
    OSSL_FUNC_rand_clear_seed_fn *clear_seed;
};

struct seed {
    uint8_t *data;
    size_t length;
};

void seed_source_init(struct seed_source *source, const struct provider *provider, void *parent,
                      const OSSL_DISPATCH *parent_calls);

/* At least `length` bytes with `strength` bits of entropy, or 0 with an error raised. */
int seed_source_take(const struct seed_source *source, struct seed *seed, unsigned strength,
                     size_t length, bool prediction_resistance);
void seed_source_release(const struct seed_source *source, struct seed *seed);

/* Changes when the parent reseeds, which is how RAND_add() reaches its children. */
unsigned seed_source_generation(const struct seed_source *source);
