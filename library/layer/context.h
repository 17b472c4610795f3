/* The front ends' private library context, with Seine built in. */
#pragma once

#include <openssl/evp.h>
#include <stdbool.h>

#define SEINE_ONLY "provider=seine"

/*
 * Loads Seine, unless it is loaded. It touches neither the default context nor the configuration,
 * which may be the host program's. A failure leaves its cause on OpenSSL's error queue.
 */
bool library_load(void);
void library_unload(void);

OSSL_LIB_CTX *library(void);

/* If the settings are not valid, the build info says why in place of naming the kernels. */
bool library_settings_are_valid(void);
const char *library_build_info(void);
