// Botan 2 or 3: Twofish, Threefish-512 and Skein-512.
#include <algorithm>
#include <botan/aead.h>
#include <botan/block_cipher.h>
#include <botan/cipher_mode.h>
#include <botan/hash.h>
#include <botan/mac.h>
#include <botan/nist_keywrap.h>
#include <botan/stream_cipher.h>
#include <botan/version.h>
#include <string>

#include "bench/peers/peer.h"

namespace
{

// Exactly one of the algorithms is set.
struct Handle {
    struct work work {
    };
    std::unique_ptr<Botan::BlockCipher> block;
    std::unique_ptr<Botan::StreamCipher> keystream;
    std::unique_ptr<Botan::Cipher_Mode> mode;
    std::unique_ptr<Botan::HashFunction> hash;
    std::unique_ptr<Botan::MessageAuthenticationCode> mac;
    Botan::secure_vector<uint8_t> buffer;
};

const char *version()
{
    static const std::string text = Botan::short_version_string();
    return text.c_str();
}

std::string mode_name(const struct work &work)
{
    const std::string mode = work.mode, tag = std::to_string(work.tag_length);
    if (mode == "CCM")
        return "CCM(" + tag + "," + std::to_string(15 - work.iv_length) + ")";
    if (mode == "GCM" || mode == "OCB" || mode == "EAX")
        return mode + "(" + tag + ")";
    return mode == "CBC"       ? "CBC/NoPadding"
           : mode == "CBC-CTS" ? "CBC/CTS"
           : mode == "CFB8"    ? "CFB(8)"
                               : mode;
}

bool create(Handle &handle, const struct work &work)
{
#if BOTAN_VERSION_MAJOR >= 3
    const auto direction =
        work.decrypting ? Botan::Cipher_Dir::Decryption : Botan::Cipher_Dir::Encryption;
#else
    const auto direction = work.decrypting ? Botan::DECRYPTION : Botan::ENCRYPTION;
#endif
    const std::string mode = work.mode;
    const bool is_twofish = work_is(&work, "TWOFISH", nullptr);
    const std::string cipher = is_twofish ? "Twofish" : "Threefish-512";

    if (work_is(&work, "SKEIN", nullptr) && work.bits == 512 &&
        mode.find_first_not_of("0123456789") == std::string::npos)
        handle.hash = Botan::HashFunction::create("Skein-512(" + mode + ")");
    else if (!is_twofish && !(work_is(&work, "THREEFISH", nullptr) && work.bits == 512))
        return false;
    else if (mode == "ECB" || mode == "WRAP")
        handle.block = Botan::BlockCipher::create(cipher);
    else if (mode == "CTR" || mode == "OFB")
        handle.keystream =
            Botan::StreamCipher::create((mode == "CTR" ? "CTR-BE(" : "OFB(") + cipher + ")");
    else if (mode == "CMAC")
        handle.mac = Botan::MessageAuthenticationCode::create("CMAC(" + cipher + ")");
    else
        handle.mode = Botan::Cipher_Mode::create(cipher + "/" + mode_name(work), direction);
    return handle.hash || handle.block || handle.keystream || handle.mac || handle.mode;
}

void *open_work(const struct work *work)
{
    auto handle = std::make_unique<Handle>();
    handle->work = *work;
    // Botan's modes give no access to the tweak, and it refuses short tags.
    if (work->tweak || (work->tag_length > 0 && work->tag_length < 12) ||
        (work_is(work, nullptr, "OCB") && work->tag_length % 4 != 0) || !create(*handle, *work))
        return nullptr;
    return handle.release();
}

void close_work(void *opened)
{
    delete static_cast<Handle *>(opened);
}

void set_key(void *opened, const uint8_t *key)
{
    auto &h = *static_cast<Handle *>(opened);
    if (h.block)
        h.block->set_key(key, h.work.key_length);
    else if (h.keystream)
        h.keystream->set_key(key, h.work.key_length);
    else if (h.mode)
        h.mode->set_key(key, h.work.key_length);
    else if (h.mac)
        h.mac->set_key(key, h.work.key_length);
}

void stream(void *opened, uint8_t *text, size_t length)
{
    auto &h = *static_cast<Handle *>(opened);
    if (h.hash)
        h.hash->update(text, length);
    else if (h.keystream)
        h.keystream->cipher(text, text, length);
    else if (h.mode)
        h.mode->process(text, length);
    else if (h.work.decrypting)
        h.block->decrypt_n(text, text, length / h.block->block_size());
    else
        h.block->encrypt_n(text, text, length / h.block->block_size());
}

// Botan finishes a message only in a vector of its own.
void mode_message(Handle &h, const struct packet &packet)
{
    const size_t tag_length = h.work.tag_length;
    const bool tag_leads = work_is(&h.work, nullptr, "SIV");

    // Botan 2's EAX still counts as busy after a finished message.
    if (work_is(&h.work, nullptr, "EAX"))
        h.mode->reset();
    if (auto *aead = dynamic_cast<Botan::AEAD_Mode *>(h.mode.get());
        aead && (packet.aad_length > 0 || !tag_leads))
        aead->set_associated_data(packet.aad, packet.aad_length);
    h.mode->start(packet.iv, h.work.iv_length);
    h.buffer.assign(packet.text, packet.text + packet.length);
    h.mode->finish(h.buffer);
    std::copy_n(h.buffer.data() + (tag_leads ? tag_length : 0), packet.length, packet.text);
    std::copy_n(h.buffer.data() + (tag_leads ? 0 : packet.length), tag_length, packet.tag);
}

void message(void *opened, const struct packet *packet)
{
    auto &h = *static_cast<Handle *>(opened);
    if (h.mode) {
        mode_message(h, *packet);
    } else if (h.mac) {
        h.mac->update(packet->text, packet->length);
        h.mac->final(packet->tag);
    } else if (work_is(&h.work, nullptr, "WRAP")) {
        const auto wrapped = Botan::nist_key_wrap(packet->text, packet->length, *h.block);
        std::copy(wrapped.begin(), wrapped.end(), packet->text);
    } else {
        if (h.keystream)
            h.keystream->set_iv(packet->iv, h.work.iv_length);
        stream(opened, packet->text, packet->length);
        if (h.hash)
            h.hash->final(packet->tag);
    }
}

} // namespace

const struct peer botan_peer = {"Botan", version, open_work, close_work, set_key, message, stream};
