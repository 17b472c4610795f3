// Crypto++: Twofish, and Threefish at every size with its tweak.
#include <cryptopp/ccm.h>
#include <cryptopp/eax.h>
#include <cryptopp/gcm.h>
#include <cryptopp/modes.h>
#include <cryptopp/threefish.h>
#include <cryptopp/twofish.h>
#include <cryptopp/xts.h>
#include <memory>
#include <string>

#include "bench/peers/peer.h"

namespace
{

using namespace CryptoPP;

// Exactly one of the algorithms is set.
struct Handle {
    struct work work {
    };
    std::unique_ptr<SymmetricCipher> plain;
    std::unique_ptr<AuthenticatedSymmetricCipher> aead;
};

const char *version()
{
    static const std::string text =
        std::to_string(CRYPTOPP_MAJOR) + "." + std::to_string(CRYPTOPP_MINOR);
    return text.c_str();
}

template <class Mode> void create_if(Handle &handle, const char *name)
{
    if (!work_is(&handle.work, nullptr, name))
        return;
    if (handle.work.decrypting)
        handle.plain = std::make_unique<typename Mode::Decryption>();
    else
        handle.plain = std::make_unique<typename Mode::Encryption>();
}

template <class Cipher> void create_plain(Handle &handle)
{
    create_if<ECB_Mode<Cipher>>(handle, "ECB");
    create_if<CBC_Mode<Cipher>>(handle, "CBC");
    create_if<CFB_Mode<Cipher>>(handle, "CFB");
    create_if<OFB_Mode<Cipher>>(handle, "OFB");
    create_if<CTR_Mode<Cipher>>(handle, "CTR");
}

void *open_work(const struct work *work)
{
    auto handle = std::make_unique<Handle>();
    const bool is_threefish = work_is(work, "THREEFISH", nullptr);

    handle->work = *work;
    if (work_is(work, "TWOFISH", "GCM"))
        handle->aead = std::make_unique<GCM<Twofish>::Encryption>();
    else if (work_is(work, "TWOFISH", "EAX"))
        handle->aead = std::make_unique<EAX<Twofish>::Encryption>();
    else if (work_is(work, "TWOFISH", "CCM") && work->tag_length == 16)
        handle->aead = std::make_unique<CCM<Twofish, 16>::Encryption>();
    else if (work_is(work, "TWOFISH", "XTS"))
        create_if<XTS_Mode<Twofish>>(*handle, "XTS");
    else if (work_is(work, "TWOFISH", nullptr))
        create_plain<Twofish>(*handle);
    else if (is_threefish && work->bits == 256)
        create_plain<Threefish256>(*handle);
    else if (is_threefish && work->bits == 512)
        create_plain<Threefish512>(*handle);
    else if (is_threefish)
        create_plain<Threefish1024>(*handle);
    return handle->plain || handle->aead ? handle.release() : nullptr;
}

void close_work(void *opened)
{
    delete static_cast<Handle *>(opened);
}

void set_key(void *opened, const uint8_t *key)
{
    static const uint8_t zeros[256] = {};
    auto &h = *static_cast<Handle *>(opened);
    const auto parameters =
        MakeParameters(Name::IV(), ConstByteArrayParameter(zeros, h.work.iv_length), false)(
            Name::Tweak(), ConstByteArrayParameter(h.work.tweak ? h.work.tweak : zeros, 16), false);

    if (h.aead)
        h.aead->SetKey(key, h.work.key_length, parameters);
    else
        h.plain->SetKey(key, h.work.key_length, parameters);
    // SetKey starts a message, and in EAX its MAC would run on into the next one.
    if (uint8_t unused[16]; work_is(&h.work, nullptr, "EAX"))
        h.aead->TruncatedFinal(unused, sizeof unused);
}

void stream(void *opened, uint8_t *text, size_t length)
{
    static_cast<Handle *>(opened)->plain->ProcessData(text, text, length);
}

void message(void *opened, const struct packet *p)
{
    auto &h = *static_cast<Handle *>(opened);
    const int iv_length = static_cast<int>(h.work.iv_length);

    if (h.aead) {
        h.aead->EncryptAndAuthenticate(p->text, p->tag, h.work.tag_length, p->iv, iv_length, p->aad,
                                       p->aad_length, p->text, p->length);
        return;
    }
    if (iv_length > 0)
        h.plain->Resynchronize(p->iv, iv_length);
    if (work_is(&h.work, nullptr, "XTS"))
        h.plain->ProcessLastBlock(p->text, p->length, p->text, p->length);
    else
        stream(opened, p->text, p->length);
}

} // namespace

const struct peer cryptopp_peer = {"Crypto++", version, open_work, close_work,
                                   set_key,    message, stream};
