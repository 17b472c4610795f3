/* Binds each row of table.def to the shared calls: OpenSSL does not say which one it means. */
#include "provider/digests/digest.h"

#define SEQUENTIAL                                                                                 \
    {                                                                                              \
        0, 0, 0                                                                                    \
    }
/* Leaves of 4 KiB, all directly under the root. */
#define FLAT_TREE                                                                                  \
    {                                                                                              \
        6, 1, 2                                                                                    \
    }

enum {
#define ROW(id, ...) id,
#include "provider/digests/table.def"
#undef ROW
    DIGESTS
};
_Static_assert((int)DIGESTS <= (int)MAX_DIGESTS, "every digest needs a place in digest_starts");

static const struct digest_algorithm rows[DIGESTS] = {
#define ROW(id, name, aliases, ...) {name, __VA_ARGS__},
#include "provider/digests/table.def"
#undef ROW
};

#ifdef OSSL_FUNC_DIGEST_SQUEEZE
#define DISPATCH_SQUEEZE DISPATCH(DIGEST_SQUEEZE, digest_squeeze),
#else
#define DISPATCH_SQUEEZE
#endif
#ifdef OSSL_FUNC_DIGEST_COPYCTX
#define DISPATCH_COPYCTX DISPATCH(DIGEST_COPYCTX, digest_copy),
#else
#define DISPATCH_COPYCTX
#endif

// clang-format off
#define ROW(id, ...)                                                                               \
    static void *id##_new(struct provider *p) { return digest_new(p, &rows[id], &p->digest_starts[id]); } \
    static int id##_get_params(OSSL_PARAM p[]) { return digest_get_params(&rows[id], p); }         \
    static const OSSL_PARAM *id##_settable(UNUSED void *c, UNUSED void *p) { return digest_settable(&rows[id]); } \
    static const OSSL_DISPATCH id##_functions[] = {                                                \
        DISPATCH(DIGEST_NEWCTX, id##_new),                                                         \
        DISPATCH(DIGEST_GET_PARAMS, id##_get_params),                                              \
        DISPATCH(DIGEST_SETTABLE_CTX_PARAMS, id##_settable),                                       \
        DISPATCH(DIGEST_FREECTX, digest_free),                                                     \
        DISPATCH(DIGEST_DUPCTX, digest_dup),                                                       \
        DISPATCH(DIGEST_INIT, digest_init),                                                        \
        DISPATCH(DIGEST_UPDATE, digest_update),                                                    \
        DISPATCH(DIGEST_FINAL, digest_final),                                                      \
        DISPATCH(DIGEST_SET_CTX_PARAMS, digest_set_params),                                        \
        DISPATCH(DIGEST_GETTABLE_PARAMS, digest_gettable),                                         \
        DISPATCH_SQUEEZE DISPATCH_COPYCTX END_OF_DISPATCH,                                         \
    };
// clang-format on
#include "provider/digests/table.def"
#undef ROW

const OSSL_ALGORITHM digest_algorithms[] = {
#define ROW(id, name, aliases, ...) {name aliases, SEINE_PROPERTIES, id##_functions, NULL},
#include "provider/digests/table.def"
#undef ROW
    {0},
};

void digests_prepare(struct provider *provider)
{
    for (size_t i = 0; i < DIGESTS; i++) {
        const struct skein_plan *plan =
            &provider->plans.skein[skein_size_index(rows[i].state_size)];
        skein_key(&provider->digest_starts[i], plan, NULL, 0);
        skein_configure(&provider->digest_starts[i], plan, digest_output_bits(&rows[i]),
                        rows[i].shape);
    }
}
