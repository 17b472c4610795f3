/* EVP_CIPHER and EVP_MD behind one set of calls. */
#pragma once

#include <openssl/types.h>
#include <stdbool.h>
#include <stddef.h>

struct method_kind {
    int table; /* an OBJ_NAME_TYPE */
    void *(*fetch)(OSSL_LIB_CTX *library, const char *name);
    int (*hold)(void *method);
    void (*release)(void *method);
    /*
     * A fetched method gets its NID only from what the table has under one of its names. A stand-in
     * is an empty method that carries the NID. NULL where OpenSSL cannot make one, as in 4.0.
     */
    void *(*new_stand_in)(int nid);
};

extern const struct method_kind cipher_methods, digest_methods;
