#include "provider/legacy/methods.h"

#include <openssl/evp.h>
#include <openssl/objects.h>

static void *fetch_cipher(OSSL_LIB_CTX *library, const char *name)
{
    return EVP_CIPHER_fetch(library, name, NULL);
}

static int up_ref_cipher(void *method)
{
    return EVP_CIPHER_up_ref(method);
}

static void free_cipher(void *method)
{
    EVP_CIPHER_free(method);
}

static int get_cipher_nid(const void *method)
{
    return EVP_CIPHER_get_nid(method);
}

static void *fetch_digest(OSSL_LIB_CTX *library, const char *name)
{
    return EVP_MD_fetch(library, name, NULL);
}

static int up_ref_digest(void *method)
{
    return EVP_MD_up_ref(method);
}

static void free_digest(void *method)
{
    EVP_MD_free(method);
}

static int get_digest_nid(const void *method)
{
    return EVP_MD_get_type(method);
}

const struct method_kind cipher_methods = {
    OBJ_NAME_TYPE_CIPHER_METH, fetch_cipher, up_ref_cipher, free_cipher, get_cipher_nid,
};

const struct method_kind digest_methods = {
    OBJ_NAME_TYPE_MD_METH, fetch_digest, up_ref_digest, free_digest, get_digest_nid,
};
