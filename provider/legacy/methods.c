#define OPENSSL_SUPPRESS_DEPRECATED
#include "provider/legacy/methods.h"

#include <openssl/evp.h>
#include <openssl/objects.h>

#include "provider/provider.h"

#if OPENSSL_VERSION_MAJOR == 3 && !defined(OPENSSL_NO_DEPRECATED_3_0)
static void *new_cipher_stand_in(int nid)
{
    return EVP_CIPHER_meth_new(nid, 1, 0);
}

static void *new_digest_stand_in(int nid)
{
    return EVP_MD_meth_new(nid, NID_undef);
}
#else
static void *new_cipher_stand_in(UNUSED int nid)
{
    return NULL;
}

static void *new_digest_stand_in(UNUSED int nid)
{
    return NULL;
}
#endif

static void *fetch_cipher(OSSL_LIB_CTX *library, const char *name)
{
    return EVP_CIPHER_fetch(library, name, NULL);
}

static int hold_cipher(void *method)
{
    return EVP_CIPHER_up_ref(method);
}

static void release_cipher(void *method)
{
    EVP_CIPHER_free(method);
}

static void *fetch_digest(OSSL_LIB_CTX *library, const char *name)
{
    return EVP_MD_fetch(library, name, NULL);
}

static int hold_digest(void *method)
{
    return EVP_MD_up_ref(method);
}

static void release_digest(void *method)
{
    EVP_MD_free(method);
}

const struct method_kind cipher_methods = {
    OBJ_NAME_TYPE_CIPHER_METH, fetch_cipher, hold_cipher, release_cipher, new_cipher_stand_in,
};

const struct method_kind digest_methods = {
    OBJ_NAME_TYPE_MD_METH, fetch_digest, hold_digest, release_digest, new_digest_stand_in,
};
