/* The name under which OpenSSL looks for the entry point of a loadable module. */
#include "include/seine.h"

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **instance)
{
    return seine_provider_init(handle, in, out, instance);
}
