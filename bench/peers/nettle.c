/* Nettle: Twofish under its generic modes. */
#include <nettle/cbc.h>
#include <nettle/ccm.h>
#include <nettle/cfb.h>
#include <nettle/ctr.h>
#include <nettle/eax.h>
#include <nettle/gcm.h>
#include <nettle/twofish.h>
#include <nettle/version.h>
#include <nettle/xts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/peers/peer.h"

enum mode {
    ECB,
    CBC,
    CFB,
    CFB8,
    CTR,
    XTS,
    GCM,
    CCM,
    EAX,
    MODES
};

struct handle {
    struct work work;
    enum mode mode;
    struct twofish_ctx key, tweak_key;
    struct gcm_key gcm_key;
    struct eax_key eax_key;
    uint8_t iv[TWOFISH_BLOCK_SIZE];
};

static nettle_cipher_func *const forward = (nettle_cipher_func *)twofish_encrypt;
static nettle_cipher_func *const backward = (nettle_cipher_func *)twofish_decrypt;

static const char *version(void)
{
    static char text[24];
    (void)snprintf(text, sizeof text, "%d.%d", nettle_version_major(), nettle_version_minor());
    return text;
}

static void *open_work(const struct work *work)
{
    static const char *const names[MODES] = {"ECB", "CBC", "CFB", "CFB8", "CTR",
                                             "XTS", "GCM", "CCM", "EAX"};
    for (enum mode mode = 0; mode < MODES; mode++) {
        if (work_is(work, "TWOFISH", names[mode])) {
            struct handle *handle = malloc(sizeof *handle);
            handle->work = *work;
            handle->mode = mode;
            return handle;
        }
    }
    return NULL;
}

static void set_key(void *opened, const uint8_t *key)
{
    struct handle *h = opened;
    const size_t length = h->work.bits / 8;

    twofish_set_key(&h->key, length, key);
    if (h->mode == XTS)
        twofish_set_key(&h->tweak_key, length, key + length);
    else if (h->mode == GCM)
        gcm_set_key(&h->gcm_key, &h->key, forward);
    else if (h->mode == EAX)
        eax_set_key(&h->eax_key, &h->key, forward);
}

static void stream(void *opened, uint8_t *text, size_t length)
{
    struct handle *h = opened;
    const bool decrypting = h->work.decrypting;
    nettle_cipher_func *const direction = decrypting ? backward : forward;

    if (h->mode == ECB)
        direction(&h->key, length, text, text);
    else if (h->mode == CBC)
        (decrypting ? cbc_decrypt : cbc_encrypt)(&h->key, direction, sizeof h->iv, h->iv, length,
                                                 text, text);
    else if (h->mode == CFB)
        (decrypting ? cfb_decrypt : cfb_encrypt)(&h->key, forward, sizeof h->iv, h->iv, length,
                                                 text, text);
    else if (h->mode == CFB8)
        (decrypting ? cfb8_decrypt : cfb8_encrypt)(&h->key, forward, sizeof h->iv, h->iv, length,
                                                   text, text);
    else if (h->mode == CTR)
        ctr_crypt(&h->key, forward, sizeof h->iv, h->iv, length, text, text);
    else if (decrypting)
        xts_decrypt_message(&h->key, &h->tweak_key, backward, forward, h->iv, length, text, text);
    else
        xts_encrypt_message(&h->key, &h->tweak_key, forward, h->iv, length, text, text);
}

static void message(void *opened, const struct packet *p)
{
    struct handle *h = opened;
    const struct work *work = &h->work;

    if (h->mode == GCM) {
        struct gcm_ctx gcm;
        gcm_set_iv(&gcm, &h->gcm_key, work->iv_length, p->iv);
        gcm_update(&gcm, &h->gcm_key, p->aad_length, p->aad);
        gcm_encrypt(&gcm, &h->gcm_key, &h->key, forward, p->length, p->text, p->text);
        gcm_digest(&gcm, &h->gcm_key, &h->key, forward, work->tag_length, p->tag);
    } else if (h->mode == CCM) {
        struct ccm_ctx ccm;
        ccm_set_nonce(&ccm, &h->key, forward, work->iv_length, p->iv, p->aad_length, p->length,
                      work->tag_length);
        ccm_update(&ccm, &h->key, forward, p->aad_length, p->aad);
        ccm_encrypt(&ccm, &h->key, forward, p->length, p->text, p->text);
        ccm_digest(&ccm, &h->key, forward, work->tag_length, p->tag);
    } else if (h->mode == EAX) {
        struct eax_ctx eax;
        eax_set_nonce(&eax, &h->eax_key, &h->key, forward, work->iv_length, p->iv);
        eax_update(&eax, &h->eax_key, &h->key, forward, p->aad_length, p->aad);
        eax_encrypt(&eax, &h->eax_key, &h->key, forward, p->length, p->text, p->text);
        eax_digest(&eax, &h->eax_key, &h->key, forward, work->tag_length, p->tag);
    } else {
        memcpy(h->iv, p->iv, work->iv_length);
        stream(h, p->text, p->length);
    }
}

const struct peer nettle_peer = {"Nettle", version, open_work, free, set_key, message, stream};
