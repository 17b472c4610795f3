/* libgcrypt: Twofish with 128- and 256-bit keys. */
#include <gcrypt.h>

#include "bench/peers/peer.h"

struct handle {
    struct work work;
    gcry_cipher_hd_t cipher;
    gcry_mac_hd_t mac;
    int mode;
    uint8_t key[64];
};

static void check(gcry_error_t error)
{
    if (error)
        peer_fail(gcry_strerror(error));
}

static const char *version(void)
{
    return gcry_check_version(NULL);
}

static int mode_of(const struct work *work)
{
    static const struct {
        const char *name;
        int mode;
    } modes[] = {
        {"ECB", GCRY_CIPHER_MODE_ECB},
        {"CBC", GCRY_CIPHER_MODE_CBC},
        {"CBC-CTS", GCRY_CIPHER_MODE_CBC},
        {"CFB", GCRY_CIPHER_MODE_CFB},
        {"CFB8", GCRY_CIPHER_MODE_CFB8},
        {"OFB", GCRY_CIPHER_MODE_OFB},
        {"CTR", GCRY_CIPHER_MODE_CTR},
        {"XTS", GCRY_CIPHER_MODE_XTS},
        {"GCM", GCRY_CIPHER_MODE_GCM},
        {"CCM", GCRY_CIPHER_MODE_CCM},
        {"OCB", GCRY_CIPHER_MODE_OCB},
        {"EAX", GCRY_CIPHER_MODE_EAX},
        {"WRAP", GCRY_CIPHER_MODE_AESWRAP},
#if GCRYPT_VERSION_NUMBER >= 0x010a00
        {"SIV", GCRY_CIPHER_MODE_SIV},
        {"GCM-SIV", GCRY_CIPHER_MODE_GCM_SIV},
#endif
    };
    for (size_t i = 0; i < sizeof modes / sizeof modes[0]; i++)
        if (work_is(work, "TWOFISH", modes[i].name))
            return modes[i].mode;
    return GCRY_CIPHER_MODE_NONE;
}

static void *open_work(const struct work *work)
{
    const int mode = mode_of(work);
    int tag_length = (int)work->tag_length;
    const bool is_mac = work_is(work, "TWOFISH", "CMAC");

    if ((mode == GCRY_CIPHER_MODE_NONE && !is_mac) || work->bits == 192 || !version())
        return NULL;
    if (mode == GCRY_CIPHER_MODE_OCB &&
        (work->iv_length < 8 || tag_length < 8 || tag_length % 4 != 0))
        return NULL;
    struct handle *handle = malloc(sizeof *handle);
    *handle = (struct handle){.work = *work, .mode = mode};
    if (is_mac) {
        check(gcry_mac_open(&handle->mac, GCRY_MAC_CMAC_TWOFISH, 0, NULL));
        return handle;
    }
    check(gcry_cipher_open(&handle->cipher,
                           work->bits == 128 ? GCRY_CIPHER_TWOFISH128 : GCRY_CIPHER_TWOFISH, mode,
                           work_is(work, NULL, "CBC-CTS") ? GCRY_CIPHER_CBC_CTS : 0));
    if (mode == GCRY_CIPHER_MODE_OCB)
        check(gcry_cipher_ctl(handle->cipher, GCRYCTL_SET_TAGLEN, &tag_length, sizeof tag_length));
    return handle;
}

static void close_work(void *opened)
{
    struct handle *handle = opened;
    gcry_cipher_close(handle->cipher);
    gcry_mac_close(handle->mac);
    free(handle);
}

static void set_key(void *opened, const uint8_t *key)
{
    struct handle *handle = opened;
    memmove(handle->key, key, handle->work.key_length);
    check(handle->mac ? gcry_mac_setkey(handle->mac, key, handle->work.key_length)
                      : gcry_cipher_setkey(handle->cipher, key, handle->work.key_length));
}

static void stream(void *opened, uint8_t *text, size_t length)
{
    struct handle *handle = opened;
    check((handle->work.decrypting ? gcry_cipher_decrypt
                                   : gcry_cipher_encrypt)(handle->cipher, text, length, NULL, 0));
}

static void mac_message(gcry_mac_hd_t mac, const struct packet *packet)
{
    size_t length = 16;
    check(gcry_mac_reset(mac));
    check(gcry_mac_write(mac, packet->text, packet->length));
    check(gcry_mac_read(mac, packet->tag, &length));
}

static void message(void *opened, const struct packet *packet)
{
    struct handle *handle = opened;
    const struct work *work = &handle->work;
    uint64_t lengths[3] = {packet->length, packet->aad_length, work->tag_length};
    uint8_t tag[16];

    if (handle->mac) {
        mac_message(handle->mac, packet);
        return;
    }
    if (handle->mode == GCRY_CIPHER_MODE_AESWRAP) {
        check(gcry_cipher_encrypt(handle->cipher, packet->text, packet->length + 8, packet->text,
                                  packet->length));
        return;
    }
    if (work_is(work, NULL, "SIV"))
        check(gcry_cipher_reset(handle->cipher));
    /* A reset would not bring back the key that the last message's was derived from. */
    if (work_is(work, NULL, "GCM-SIV"))
        set_key(handle, handle->key);
    if (work->iv_length > 0)
        check((handle->mode == GCRY_CIPHER_MODE_CTR ? gcry_cipher_setctr : gcry_cipher_setiv)(
            handle->cipher, packet->iv, work->iv_length));
    if (handle->mode == GCRY_CIPHER_MODE_CCM)
        check(gcry_cipher_ctl(handle->cipher, GCRYCTL_SET_CCM_LENGTHS, lengths, sizeof lengths));
    if (packet->aad_length > 0)
        check(gcry_cipher_authenticate(handle->cipher, packet->aad, packet->aad_length));
    if (handle->mode == GCRY_CIPHER_MODE_OCB)
        check(gcry_cipher_final(handle->cipher));
    stream(handle, packet->text, packet->length);
    if (work->tag_length > 0) {
        check(gcry_cipher_gettag(handle->cipher, tag,
                                 handle->mode == GCRY_CIPHER_MODE_CCM ? work->tag_length
                                                                      : sizeof tag));
        memcpy(packet->tag, tag, work->tag_length);
    }
}

const struct peer gcrypt_peer = {"libgcrypt", version, open_work, close_work,
                                 set_key,     message, stream};
