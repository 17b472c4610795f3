// reference-decrypt PASSWORD_OR_KEY_FILE <sealed >plain
//
// Follows docs/file-format.md, and shares no code with Seine. libgcrypt gives scrypt and
// Twofish-OCB, and Botan gives Threefish, from which the key derivation is built.
#include <algorithm>
#include <botan/aead.h>
#include <botan/block_cipher.h>
#include <cstring>
#include <fstream>
#include <gcrypt.h>
#include <iostream>
#include <iterator>
#include <stdexcept>

namespace
{

using Bytes = Botan::secure_vector<uint8_t>;

void require(bool condition, const char *what)
{
    if (!condition)
        throw std::runtime_error(what);
}

Bytes read_all(std::istream &stream)
{
    return {std::istreambuf_iterator<char>(stream), {}};
}

Bytes slice(const Bytes &bytes, size_t start, size_t length)
{
    return {bytes.data() + start, bytes.data() + std::min(start + length, bytes.size())};
}

void store_little_endian(uint8_t *out, uint64_t value)
{
    for (int i = 0; i < 8; i++)
        out[i] = static_cast<uint8_t>(value >> 8 * i);
}

Bytes ubi(Bytes chain, const Bytes &message, uint8_t type)
{
    const auto cipher = Botan::BlockCipher::create_or_throw("Threefish-512");
    auto &threefish = dynamic_cast<Botan::Tweakable_Block_Cipher &>(*cipher);

    for (size_t start = 0; start == 0 || start < message.size(); start += 64) {
        Bytes block = slice(message, start, 64);
        const size_t end = start + block.size();
        uint8_t tweak[16] = {};
        store_little_endian(tweak, end);
        tweak[15] = type | (start == 0 ? 0x40 : 0) | (end == message.size() ? 0x80 : 0);
        block.resize(64);
        threefish.set_key(chain);
        threefish.set_tweak(tweak, sizeof tweak);
        threefish.encrypt(block.data(), chain.data());
        for (size_t i = 0; i < 64; i++)
            chain[i] ^= block[i];
    }
    return chain;
}

Bytes derive(const Bytes &secret, const Bytes &info)
{
    Bytes configuration = {'S', 'H', 'A', '3', 1}, output;
    configuration.resize(32);
    store_little_endian(&configuration[8], 768);

    const Bytes chain =
        ubi(ubi(ubi(ubi(Bytes(64), secret, 0), configuration, 4), info, 16), {}, 48);
    for (uint8_t counter = 0; counter < 2; counter++) {
        const Bytes block = ubi(chain, {counter, 0, 0, 0, 0, 0, 0, 0}, 63);
        output.insert(output.end(), block.begin(), block.end());
    }
    return slice(output, 0, 96);
}

Bytes secret_for(const Bytes &file, const char *argument)
{
    if (file[9] == 0) {
        std::ifstream key_file(argument, std::ios::binary);
        return read_all(key_file);
    }
    Bytes secret(64);
    require(gcry_kdf_derive(argument, strlen(argument), GCRY_KDF_SCRYPT, 1 << file[9], &file[16],
                            32, 1, secret.size(), secret.data()) == 0,
            "scrypt failed");
    return secret;
}

void open_twofish(Bytes &chunk, const uint8_t *key, const Bytes &nonce)
{
    const size_t length = chunk.size() - 16;
    gcry_cipher_hd_t handle = nullptr;
    const bool failed = gcry_cipher_open(&handle, GCRY_CIPHER_TWOFISH, GCRY_CIPHER_MODE_OCB, 0) ||
                        gcry_cipher_setkey(handle, key, 32) ||
                        gcry_cipher_setiv(handle, nonce.data(), nonce.size()) ||
                        gcry_cipher_final(handle) ||
                        gcry_cipher_decrypt(handle, chunk.data(), length, nullptr, 0) ||
                        gcry_cipher_checktag(handle, &chunk[length], 16);
    gcry_cipher_close(handle);
    require(!failed, "wrong tag");
    chunk.resize(length);
}

// Botan 2 and 3 spell the directions differently, and decrypting is 1 in both.
void open_threefish(Bytes &chunk, const uint8_t *key, const Bytes &nonce)
{
    const auto ocb = Botan::AEAD_Mode::create_or_throw("Threefish-512/OCB(16)",
                                                       static_cast<Botan::Cipher_Dir>(1));
    ocb->set_key(key, 64);
    ocb->start(nonce);
    ocb->finish(chunk);
}

void decrypt(const Bytes &file, const char *argument)
{
    require(file.size() >= 96 && memcmp(file.data(), "seine/1\n", 8) == 0, "not a Seine file");
    const Bytes derived = derive(secret_for(file, argument), slice(file, 0, 48));
    require(slice(derived, 0, 32) == slice(file, 48, 32), "wrong check value");

    for (size_t start = 80, number = 0; start < file.size(); start += 65552, number++) {
        Bytes chunk = slice(file, start, 65552), nonce(12);
        require(chunk.size() > 16 || number == 0, "empty last chunk");
        store_little_endian(&nonce[1], number);
        nonce[0] = start + chunk.size() == file.size();
        std::reverse(nonce.begin(), nonce.end());
        (file[8] == 1 ? open_twofish : open_threefish)(chunk, &derived[32], nonce);
        std::copy(chunk.begin(), chunk.end(), std::ostreambuf_iterator<char>(std::cout));
    }
}

} // namespace

int main(int argc, char **argv)
try {
    std::ios::sync_with_stdio(false);
    require(argc == 2 && gcry_check_version(nullptr), "give the password or the key file");
    decrypt(read_all(std::cin), argv[1]);
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
