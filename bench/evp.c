/* Seine and OpenSSL's own algorithms, called as any program would call them. */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>

#include "bench/contenders.h"
#include "impl/cpu.h"

enum {
    REKEY_BYTES = 1 << 28
};

struct handle {
    struct work work;
    EVP_CIPHER_CTX *cipher;
    EVP_MD_CTX *digest;
    EVP_MD *md;
    EVP_MAC_CTX *mac;
    const OSSL_PARAM *digest_params;
    int mode;
    const uint8_t *key;
    bool key_is_new, is_streaming, is_siv;
    uint64_t streamed; /* under the key */
};

static OSSL_PROVIDER *seine;
static OSSL_LIB_CTX *other_library;

static void check(int result)
{
    if (result <= 0) {
        ERR_print_errors_fp(stderr);
        peer_fail("an EVP call");
    }
}

void evp_load(void)
{
    seine = OSSL_PROVIDER_load(NULL, "seine");
    check(seine && OSSL_PROVIDER_load(NULL, "default"));
}

void evp_load_other(const char *path)
{
    /* OpenSSL would look for a relative path in its own folder. */
    char *absolute = realpath(path, NULL);
    if (!absolute)
        peer_fail("finding the other module");
    other_library = OSSL_LIB_CTX_new();
    check(other_library && OSSL_PROVIDER_load(other_library, absolute));
    free(absolute);
}

/* Each level has a library context of its own, since Seine reads its settings as it loads. */
static OSSL_LIB_CTX *library_for(const char *level)
{
    static OSSL_LIB_CTX *libraries[MAX_LEVELS];
    size_t i = 0;

    if (!level)
        return NULL;
    if (strcmp(level, OTHER_MODULE) == 0)
        return other_library;
    while (strcmp(cpu_levels[i].name, level) != 0)
        i++;
    if (!libraries[i]) {
        libraries[i] = OSSL_LIB_CTX_new();
        check(libraries[i] && setenv("SEINE_CPU", level, 1) == 0 &&
              OSSL_PROVIDER_load(libraries[i], "seine"));
    }
    return libraries[i];
}

static const char *seine_version(void)
{
    char *text = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0),
                           OSSL_PARAM_END};
    check(OSSL_PROVIDER_get_params(seine, params));
    return text;
}

static const char *openssl_version(void)
{
    return OpenSSL_version(OPENSSL_VERSION_STRING);
}

static void open_cipher(struct handle *handle, EVP_CIPHER *cipher)
{
    const struct work *work = &handle->work;

    handle->cipher = EVP_CIPHER_CTX_new();
    handle->mode = EVP_CIPHER_get_mode(cipher);
    handle->is_siv = strstr(work->name, "-SIV") && EVP_CIPHER_get_iv_length(cipher) == 0;
    check(EVP_CipherInit_ex2(handle->cipher, cipher, NULL, NULL, !work->decrypting, NULL));
    if (work_is(work, "THREEFISH", NULL) || handle->mode == EVP_CIPH_CCM_MODE) {
        check(EVP_CIPHER_CTX_set_key_length(handle->cipher, (int)work->key_length));
        check(EVP_CIPHER_CTX_ctrl(handle->cipher, EVP_CTRL_AEAD_SET_IVLEN, (int)work->iv_length,
                                  NULL));
    }
    if (handle->mode == EVP_CIPH_CCM_MODE)
        check(EVP_CIPHER_CTX_ctrl(handle->cipher, EVP_CTRL_AEAD_SET_TAG, (int)work->tag_length,
                                  NULL));
    if (handle->mode == EVP_CIPH_ECB_MODE || handle->mode == EVP_CIPH_CBC_MODE)
        check(EVP_CIPHER_CTX_set_padding(handle->cipher, 0));
    EVP_CIPHER_free(cipher);
}

static void *open_from(const struct work *work, const char *provider)
{
    struct handle *handle = OPENSSL_zalloc(sizeof *handle);
    /* NULL names both a cipher and a digest that do nothing, which is EVP's own cost. */
    const bool is_null_digest = work_is(work, "NULL", "DIGEST");
    OSSL_LIB_CTX *library = library_for(work->level);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, work->name, provider);
    EVP_MAC *mac = EVP_MAC_fetch(library, work->name, provider);

    handle->work = *work;
    if (cipher) {
        open_cipher(handle, cipher);
    } else if (mac) {
        handle->mac = EVP_MAC_CTX_new(mac);
        EVP_MAC_free(mac);
    } else {
        handle->md = EVP_MD_fetch(library, is_null_digest ? "NULL" : work->name, provider);
        handle->digest = EVP_MD_CTX_new();
        check(handle->md && handle->digest);
    }
    ERR_clear_error();
    return handle;
}

static void *open_seine(const struct work *work)
{
    return open_from(work, "provider=seine");
}

static void *open_seine_two_threads(const struct work *work)
{
    static unsigned two = 2;
    static const OSSL_PARAM params[] = {OSSL_PARAM_uint("threads", &two), OSSL_PARAM_END};
    struct handle *handle = open_seine(work);
    handle->digest_params = params;
    return handle;
}

static void *open_builtin(const struct work *work)
{
    return open_from(work, "provider=default");
}

static void close_work(void *opened)
{
    struct handle *handle = opened;
    EVP_CIPHER_CTX_free(handle->cipher);
    EVP_MD_CTX_free(handle->digest);
    EVP_MD_free(handle->md);
    EVP_MAC_CTX_free(handle->mac);
    OPENSSL_free(handle);
}

/* The key goes in with the next message's IV, in one init call. */
static void set_key(void *opened, const uint8_t *key)
{
    struct handle *handle = opened;
    handle->key = key;
    handle->key_is_new = true;
}

static void stream(void *opened, uint8_t *text, size_t length)
{
    struct handle *handle = opened;
    int written;

    if (handle->cipher) {
        /* TWINE limits what one key encrypts. A key setup is nothing beside this much text. */
        handle->streamed += length;
        if (handle->streamed > REKEY_BYTES) {
            check(EVP_CipherInit_ex2(handle->cipher, NULL, handle->key, NULL, -1, NULL));
            handle->streamed = length;
        }
        check(EVP_CipherUpdate(handle->cipher, text, &written, text, (int)length));
        return;
    }
    if (!handle->is_streaming)
        check(EVP_DigestInit_ex2(handle->digest, handle->md, handle->digest_params));
    handle->is_streaming = true;
    check(EVP_DigestUpdate(handle->digest, text, length));
}

static void digest_message(struct handle *handle, const struct packet *packet)
{
    stream(handle, packet->text, packet->length);
    check(EVP_DigestFinal_ex(handle->digest, packet->tag, NULL));
    handle->is_streaming = false;
}

static void mac_message(struct handle *handle, const struct packet *packet)
{
    size_t written;

    check(EVP_MAC_init(handle->mac, handle->key_is_new ? handle->key : NULL,
                       handle->key_is_new ? handle->work.key_length : 0, NULL));
    handle->key_is_new = false;
    check(EVP_MAC_update(handle->mac, packet->text, packet->length));
    check(EVP_MAC_final(handle->mac, packet->tag, &written, handle->work.iv_length /* a block */));
}

static void message(void *opened, const struct packet *packet)
{
    struct handle *handle = opened;
    EVP_CIPHER_CTX *cipher = handle->cipher;
    int written, last;

    if (!cipher) {
        (handle->mac ? mac_message : digest_message)(handle, packet);
        return;
    }
    /* SIV takes its key again for each message. */
    const bool passes_key = handle->key_is_new || handle->is_siv;
    check(EVP_CipherInit_ex2(cipher, NULL, passes_key ? handle->key : NULL,
                             handle->work.iv_length > 0 ? packet->iv : NULL, -1, NULL));
    handle->key_is_new = false;
    if (handle->mode == EVP_CIPH_CCM_MODE)
        check(EVP_CipherUpdate(cipher, NULL, &written, NULL, (int)packet->length));
    if (packet->aad_length > 0)
        check(EVP_CipherUpdate(cipher, NULL, &written, packet->aad, (int)packet->aad_length));
    check(EVP_CipherUpdate(cipher, packet->text, &written, packet->text, (int)packet->length));
    if (handle->work.tag_length > 0) {
        check(EVP_CipherFinal_ex(cipher, packet->text + written, &last));
        check(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, (int)handle->work.tag_length,
                                  packet->tag));
    }
}

const struct peer seine_peer = {"Seine", seine_version, open_seine, close_work,
                                set_key, message,       stream};
const struct peer seine_two_threads_peer = {
    "Seine", seine_version, open_seine_two_threads, close_work, set_key, message, stream};
const struct peer openssl_peer = {"OpenSSL", openssl_version, open_builtin, close_work,
                                  set_key,   message,         stream};
