/* The dispatch tables of the MACs, each by the state or block size in bits. */
#pragma once

#include "provider/secret_key.h"

extern const OSSL_DISPATCH skein256_mac[], skein512_mac[], skein1024_mac[];
extern const OSSL_DISPATCH threefish256_cmac[], threefish512_cmac[], threefish1024_cmac[];

OSSL_FUNC_mac_gettable_ctx_params_fn mac_gettable;

/* Answers the parameters that mac_gettable() lists. */
int mac_answer_sizes(const struct provider *provider, OSSL_PARAM params[], size_t size,
                     size_t block_size);

/* Fails unless the caller has room for the tag. */
int mac_check_room(const struct provider *provider, size_t room, size_t size);

/* Defines the dispatch table `id`, from the mac_... functions of the file that uses it. */
// clang-format off
#define DEFINE_MAC(id, name, variant)                                                              \
    static void *id##_new(void *provider) { return mac_new(provider, name, variant); }             \
    const OSSL_DISPATCH id[] = {                                                                   \
        DISPATCH(MAC_NEWCTX, id##_new),                                                            \
        DISPATCH(MAC_FREECTX, mac_free),                                                           \
        DISPATCH(MAC_DUPCTX, mac_dup),                                                             \
        DISPATCH(MAC_INIT, mac_init),                                                              \
        DISPATCH(MAC_UPDATE, mac_update),                                                          \
        DISPATCH(MAC_FINAL, mac_final),                                                            \
        DISPATCH(MAC_GET_CTX_PARAMS, mac_get_params),                                              \
        DISPATCH(MAC_SET_CTX_PARAMS, mac_set_params),                                              \
        DISPATCH(MAC_GETTABLE_CTX_PARAMS, mac_gettable),                                           \
        DISPATCH(MAC_SETTABLE_CTX_PARAMS, mac_settable),                                           \
        DISPATCH_SKEY(MAC_INIT_SKEY, mac_init_skey) END_OF_DISPATCH,                               \
    }
// clang-format on
