/* Registers the digests of table.def. */
#include "provider/digests/digest.h"
#include "provider/digests/serialize.h"

/* Seine's arc is the UUID b04b6ffc-9dc3-4487-9da3-029053beda94. */
#define OID(number) ":2.25.234335820884323475332606200621584800404." #number

/* Each digest's place in provider->digest_starts. */
enum {
#define ROW(id, ...) id##_index,
#include "provider/digests/table.def"
#undef ROW
    DIGESTS
};
_Static_assert((int)DIGESTS <= (int)MAX_DIGESTS, "every digest needs a place in digest_starts");

// clang-format off
#define TABLE "provider/digests/table.def"
#define ROW_TYPE struct digest_algorithm
#define ALGORITHMS digest_algorithms
#define ADAPTERS(id)                                                                               \
    static void *id##_new(void *provider) { return digest_new(provider, &(id), id##_index); }      \
    static int id##_constants(OSSL_PARAM params[]) { return digest_get_constants(&(id), params); } \
    static const OSSL_PARAM *id##_gettable(UNUSED void *context, UNUSED void *provider)            \
    { return digest_gettable(&(id)); }                                                             \
    static const OSSL_PARAM *id##_settable(UNUSED void *context, UNUSED void *provider)            \
    { return digest_settable(&(id)); }
#define ENTRIES(id)                                                                                \
    DISPATCH_ENTRY(DIGEST_NEWCTX, digest_newctx, id##_new),                                        \
    DISPATCH_ENTRY(DIGEST_GET_PARAMS, digest_get_params, id##_constants),                          \
    DISPATCH_ENTRY(DIGEST_GETTABLE_CTX_PARAMS, digest_gettable_ctx_params, id##_gettable),         \
    DISPATCH_ENTRY(DIGEST_SETTABLE_CTX_PARAMS, digest_settable_ctx_params, id##_settable),         \
    DISPATCH_ENTRY(DIGEST_FREECTX, digest_freectx, digest_free),                                   \
    DISPATCH_ENTRY(DIGEST_DUPCTX, digest_dupctx, digest_dup),                                      \
    DISPATCH_ENTRY(DIGEST_INIT, digest_init, digest_init),                                         \
    DISPATCH_ENTRY(DIGEST_UPDATE, digest_update, digest_update),                                   \
    DISPATCH_ENTRY(DIGEST_FINAL, digest_final, digest_final),                                      \
    DISPATCH_ENTRY(DIGEST_GET_CTX_PARAMS, digest_get_ctx_params, digest_get_params),               \
    DISPATCH_ENTRY(DIGEST_SET_CTX_PARAMS, digest_set_ctx_params, digest_set_params),               \
    DISPATCH_ENTRY(DIGEST_GETTABLE_PARAMS, digest_gettable_params, digest_gettable_constants),     \
    DISPATCH_ENTRY(DIGEST_SQUEEZE, digest_squeeze, digest_squeeze),                                \
    DISPATCH_ENTRY(DIGEST_COPYCTX, digest_copyctx, digest_copy),                                   \
    DISPATCH_ENTRY(DIGEST_SERIALIZE, digest_serialize, digest_serialize),                          \
    DISPATCH_ENTRY(DIGEST_DESERIALIZE, digest_deserialize, digest_deserialize),
// clang-format on
#include "provider/register.h"

void digests_prepare(struct provider *provider)
{
#define ROW(id, ...) digest_prepare(provider, &(id), id##_index);
#include "provider/digests/table.def"
#undef ROW
}
