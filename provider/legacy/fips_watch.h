/* Tells when the library context that loaded Seine demands fips=yes, now or later. */
#pragma once

#include <openssl/core_dispatch.h>
#include <stdbool.h>

struct fips_watch {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_provider_deregister_child_cb_fn *deregister;
    void (*notify)(void *listener);
    void *listener;
};

/* `notify` runs with the context's providers locked, and may run before this returns. */
bool fips_watch_start(struct fips_watch *watch, const OSSL_CORE_HANDLE *handle,
                      const OSSL_DISPATCH *in, void (*notify)(void *listener), void *listener);
void fips_watch_stop(const struct fips_watch *watch);
