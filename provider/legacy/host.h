/*
 * All that Seine assumes about the inside of an EVP_CIPHER or EVP_MD. It goes by the libcrypto that
 * is running, since one build serves every release of a major version.
 *
 *   3.0 to 3.6   Methods are counted. Seine writes the count and the NID.
 *   4.0          Methods are counted. Seine writes the count.
 *   4.1 onwards  A cached method lives as long as its library context. Seine writes nothing.
 *   any other    Seine enters no names.
 */
#pragma once

#include "provider/legacy/methods.h"

/* Why the running libcrypto cannot have the names, or NULL if it can. */
const char *host_refusal(void);

/*
 * Sets `method` to one that survives any number of frees, or returns why not. `library` must be a
 * context that is never freed, and that no other thread knows.
 */
const char *host_fetch_pinned(const struct method_kind *kind, OSSL_LIB_CTX *library,
                              const char *name, void **method);

/* For a method that no other thread has seen yet. Does nothing on OpenSSL 4. */
void host_set_nid(const struct method_kind *kind, void *method, int nid);
