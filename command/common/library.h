/* The command's own library context, with Seine built in, and the default provider beside it. */
#pragma once

#include <openssl/evp.h>
#include <stdbool.h>

#define SEINE_ONLY "provider=seine"

void library_open(void);
void library_close(void);

OSSL_LIB_CTX *library(void);
const char *library_build_info(void);

enum algorithm_kind {
    CIPHERS,
    DIGESTS,
    MACS,
    KDFS,
    GENERATORS,
};

/* The first name of each of Seine's algorithms of one kind, sorted. */
struct names {
    size_t count;
    const char *names[256];
};

struct names library_names(enum algorithm_kind kind);

/* A context that has its direction, but no key yet. */
EVP_CIPHER_CTX *new_cipher_context(const char *name, bool encrypting);
