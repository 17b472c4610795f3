/* A cipher's parameters: those of its mode, those of its primitive, and those that all have. */
#pragma once

#include "provider/ciphers/context.h"

enum {
    MOST_LISTED_PARAMS = 13
};

/* Where an algorithm's list is kept, once it has been asked for. Starts zeroed. */
struct param_lists {
    OSSL_PARAM plain[MOST_LISTED_PARAMS + 1], with_asn1[MOST_LISTED_PARAMS + 1];
};

OSSL_FUNC_cipher_get_ctx_params_fn cipher_get_params;
OSSL_FUNC_cipher_set_ctx_params_fn cipher_set_params;
const OSSL_PARAM *cipher_gettable(const struct provider *provider,
                                  const struct cipher_algorithm *algorithm,
                                  struct param_lists *lists);
const OSSL_PARAM *cipher_settable(const struct provider *provider,
                                  const struct cipher_algorithm *algorithm,
                                  struct param_lists *lists);

/* For the modes' tables. */
int cipher_get_iv(struct cipher *cipher, OSSL_PARAM *param);
int cipher_fail_on_tls(struct cipher *cipher, const OSSL_PARAM *param);
