/* Registers the digests of table.def. */
#include "provider/digests/digest.h"

// clang-format off
#define SEQUENTIAL {0, 0, 0}
#define FLAT_TREE {6, 1, 2} /* leaves of 4 KiB, all directly under the root */

/* Each digest's place in provider->digest_starts. */
enum {
#define ROW(id, ...) id##_index,
#include "provider/digests/table.def"
#undef ROW
    DIGESTS
};
_Static_assert((int)DIGESTS <= (int)MAX_DIGESTS, "every digest needs a place in digest_starts");

#define TABLE "provider/digests/table.def"
#define ROW_TYPE struct digest_algorithm
#define ALGORITHMS digest_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider) { return digest_new(provider, &(id), id##_index); }      \
    static int id##_get_params(OSSL_PARAM params[]) { return digest_get_params(&(id), params); }   \
    static const OSSL_PARAM *id##_settable(UNUSED void *context, UNUSED void *provider)            \
    { return digest_settable(&(id)); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(DIGEST_NEWCTX, digest_newctx, id##_new),                                        \
    DISPATCH_ENTRY(DIGEST_GET_PARAMS, digest_get_params, id##_get_params),                         \
    DISPATCH_ENTRY(DIGEST_SETTABLE_CTX_PARAMS, digest_settable_ctx_params, id##_settable),         \
    DISPATCH_ENTRY(DIGEST_FREECTX, digest_freectx, digest_free),                                   \
    DISPATCH_ENTRY(DIGEST_DUPCTX, digest_dupctx, digest_dup),                                      \
    DISPATCH_ENTRY(DIGEST_INIT, digest_init, digest_init),                                         \
    DISPATCH_ENTRY(DIGEST_UPDATE, digest_update, digest_update),                                   \
    DISPATCH_ENTRY(DIGEST_FINAL, digest_final, digest_final),                                      \
    DISPATCH_ENTRY(DIGEST_SET_CTX_PARAMS, digest_set_ctx_params, digest_set_params),               \
    DISPATCH_ENTRY(DIGEST_GETTABLE_PARAMS, digest_gettable_params, digest_gettable),               \
    SINCE_3_3(DISPATCH_ENTRY(DIGEST_SQUEEZE, digest_squeeze, digest_squeeze),)                     \
    SINCE_3_5(DISPATCH_ENTRY(DIGEST_COPYCTX, digest_copyctx, digest_copy),)
// clang-format on
#include "provider/register.h"

void digests_prepare(struct provider *provider)
{
#define ROW(id, ...) digest_prepare(provider, &(id), id##_index);
#include "provider/digests/table.def"
#undef ROW
}
