/* Skein's KDF and PBKDF (sections 4.7 and 4.8 of its paper). They differ only in the message. */
#pragma once

#include "provider/provider.h"

enum kdf_kind {
    FROM_KEY,
    FROM_PASSWORD,
};

struct kdf_algorithm {
    const char *name;
    enum kdf_kind kind;
    size_t state_size;
};

void *kdf_new(const struct provider *provider, const struct kdf_algorithm *algorithm);
const OSSL_PARAM *kdf_settable(const struct kdf_algorithm *algorithm);

OSSL_FUNC_kdf_freectx_fn kdf_free;
OSSL_FUNC_kdf_dupctx_fn kdf_dup;
OSSL_FUNC_kdf_reset_fn kdf_reset;
OSSL_FUNC_kdf_derive_fn kdf_derive;
OSSL_FUNC_kdf_get_ctx_params_fn kdf_get_params;
OSSL_FUNC_kdf_set_ctx_params_fn kdf_set_params;
OSSL_FUNC_kdf_gettable_ctx_params_fn kdf_gettable;
