/* EVP_CIPHER and EVP_MD behind one set of calls. */
#pragma once

#include <openssl/types.h>
#include <stdbool.h>
#include <stddef.h>

struct method_kind {
    int table; /* an OBJ_NAME_TYPE */
    void *(*fetch)(OSSL_LIB_CTX *library, const char *name);
    int (*up_ref)(void *method);
    void (*free)(void *method);
    int (*get_nid)(const void *method);
};

extern const struct method_kind cipher_methods, digest_methods;
