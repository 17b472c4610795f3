/* The Skein PRNG as an OpenSSL DRBG. One algorithm serves as primary, public and private. */
#pragma once

#include "provider/provider.h"

struct drbg_algorithm {
    const char *name;
    size_t state_size;
};

void *drbg_new(const struct provider *provider, const struct drbg_algorithm *algorithm,
               void *parent, const OSSL_DISPATCH *parent_calls);

OSSL_FUNC_rand_freectx_fn drbg_free;
OSSL_FUNC_rand_instantiate_fn drbg_instantiate;
OSSL_FUNC_rand_uninstantiate_fn drbg_uninstantiate;
OSSL_FUNC_rand_generate_fn drbg_generate;
OSSL_FUNC_rand_reseed_fn drbg_reseed;
OSSL_FUNC_rand_get_seed_fn drbg_get_seed;
OSSL_FUNC_rand_clear_seed_fn drbg_clear_seed;
OSSL_FUNC_rand_enable_locking_fn drbg_enable_locking;
OSSL_FUNC_rand_lock_fn drbg_lock;
OSSL_FUNC_rand_unlock_fn drbg_unlock;
OSSL_FUNC_rand_verify_zeroization_fn drbg_verify_zeroization;
OSSL_FUNC_rand_get_ctx_params_fn drbg_get_params;
OSSL_FUNC_rand_set_ctx_params_fn drbg_set_params;
OSSL_FUNC_rand_gettable_ctx_params_fn drbg_gettable;
OSSL_FUNC_rand_settable_ctx_params_fn drbg_settable;
