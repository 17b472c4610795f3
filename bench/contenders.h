/* The contenders that are not other libraries. */
#pragma once

#include "bench/peers/peer.h"

enum {
    MAX_LEVELS = 8
};

/* Through EVP: Seine's algorithms, Seine's tree on two threads, and OpenSSL's own algorithms. */
extern const struct peer seine_peer, seine_two_threads_peer, openssl_peer;

/* The SSSE3 code of section 5.2 of the TWINE paper, on x86-64. */
extern const struct peer twine_paper_peer;

/* For race_watch(). */
extern const struct peer probe_peer;

/* Loads both providers. */
void evp_load(void);

/* Loads another build of Seine's module, which a contender then names as its level. */
void evp_load_other(const char *path);
#define OTHER_MODULE "other module"
