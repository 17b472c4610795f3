/* One loaded instance of Seine. Each library context that loads the module has its own. */
#pragma once

#include <openssl/core.h>
#include <openssl/core_dispatch.h>

#include "impl/plans.h"
#include "impl/skein/ubi.h"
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
    OSSL_FUNC_get_entropy_fn *get_entropy;
    OSSL_FUNC_cleanup_entropy_fn *cleanup_entropy;

    struct settings settings;
    struct plans plans;
    /* Each digest's state after its configuration block, which saves a block on every hash. */
    struct skein_chain digest_starts[MAX_DIGESTS];
    char build_info[512];
    struct legacy_names *legacy; /* NULL without that setting */
};

/* For an argument that OpenSSL passes and Seine has no use for. */
#define UNUSED __attribute__((unused))

#define SEINE_PROPERTIES "provider=seine"

/* Each ends with an entry that has no names. */
extern const OSSL_ALGORITHM cipher_algorithms[], digest_algorithms[], mac_algorithms[],
    kdf_algorithms[], rand_algorithms[];

void digests_prepare(struct provider *provider);
