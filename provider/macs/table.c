/* Registers the MACs of table.def. */
#include "provider/macs/cmac.h"
#include "provider/macs/skein_mac.h"

// clang-format off
#define TABLE "provider/macs/table.def"
#define ROW_TYPE struct mac_algorithm
#define ALGORITHMS mac_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider) { return mac_new(provider, &(id)); }                     \
    static const OSSL_PARAM *id##_settable(UNUSED void *context, UNUSED void *provider)            \
    { return mac_settable(&(id)); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(MAC_NEWCTX, mac_newctx, id##_new),                                              \
    DISPATCH_ENTRY(MAC_FREECTX, mac_freectx, mac_free),                                            \
    DISPATCH_ENTRY(MAC_DUPCTX, mac_dupctx, mac_dup),                                               \
    DISPATCH_ENTRY(MAC_INIT, mac_init, mac_init),                                                  \
    DISPATCH_ENTRY(MAC_UPDATE, mac_update, mac_update),                                            \
    DISPATCH_ENTRY(MAC_FINAL, mac_final, mac_final),                                               \
    DISPATCH_ENTRY(MAC_GET_CTX_PARAMS, mac_get_ctx_params, mac_get_params),                        \
    DISPATCH_ENTRY(MAC_SET_CTX_PARAMS, mac_set_ctx_params, mac_set_params),                        \
    DISPATCH_ENTRY(MAC_GETTABLE_CTX_PARAMS, mac_gettable_ctx_params, mac_gettable),                \
    DISPATCH_ENTRY(MAC_SETTABLE_CTX_PARAMS, mac_settable_ctx_params, id##_settable),               \
    DISPATCH_ENTRY(MAC_INIT_SKEY, mac_init_skey, mac_init_skey),
// clang-format on
#include "provider/register.h"
