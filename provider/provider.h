/* One loaded instance of Seine. Each library context that loads the module has its own. */
#pragma once

#include <openssl/core.h>

#include "impl/dit.h"
#include "impl/plans.h"
#include "impl/skein/ubi.h"
#include "provider/newer_calls.h"
#include "provider/settings.h"

enum {
    MAX_DIGESTS = 24
};

/* legacy-names copies an instance, so nothing in it may point into it or need freeing. */
struct provider {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_CRYPTO_malloc_fn *malloc;
    OSSL_FUNC_CRYPTO_free_fn *free;
    OSSL_FUNC_CRYPTO_secure_malloc_fn *secure_malloc;
    OSSL_FUNC_CRYPTO_secure_clear_free_fn *secure_clear_free;
    OSSL_FUNC_provider_up_ref_fn *up_ref;
    OSSL_FUNC_get_entropy_fn *get_entropy;
    OSSL_FUNC_cleanup_entropy_fn *cleanup_entropy;

    bool has_careless_cms; /* which goes on without an OID, or after a failed update */
    struct settings settings;
    struct plans plans;
    /* Each digest's state after its configuration block, which saves a block on every hash. */
    struct skein_chain digest_starts[MAX_DIGESTS];
    char build_info[512];
    struct {
        size_t entered;
        bool is_complete;
        size_t text_start;         /* in build_info */
    } names_report;                /* what became of legacy-names */
    struct legacy_names *legacy;   /* NULL without that setting */
    struct provider *next_guarded; /* for exit_guard.c */
};

/* For an argument that OpenSSL passes and Seine has no use for. */
#define UNUSED __attribute__((unused))

#define SEINE_PROPERTIES "provider=seine"

/* Each ends with an entry that has no names. */
extern const OSSL_ALGORITHM cipher_algorithms[], digest_algorithms[], mac_algorithms[],
    kdf_algorithms[], rand_algorithms[];

/* The entry point, which the module and the library each offer under a name of their own. */
OSSL_provider_init_fn start_provider;

void digests_prepare(struct provider *provider);
