/* Seine, for programs that have it built in. */
#ifndef SEINE_H
#define SEINE_H

#include <openssl/core.h>

OSSL_provider_init_fn seine_provider_init;

#endif
