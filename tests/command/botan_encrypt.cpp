// botan-encrypt MODE HEX_KEY HEX_IV HEX_AAD <plain >sealed
#include <botan/aead.h>
#include <botan/hex.h>
#include <iostream>
#include <iterator>

int main(int argc, char **argv)
try {
    if (argc != 5)
        return 2;
    std::ios::sync_with_stdio(false);
    Botan::secure_vector<uint8_t> text(std::istreambuf_iterator<char>(std::cin), {});
    // Botan 2 and 3 spell the directions differently, and number them alike.
    const auto mode = Botan::Cipher_Mode::create_or_throw(argv[1], Botan::Cipher_Dir{});
    const auto aad = Botan::hex_decode(argv[4]);

    mode->set_key(Botan::hex_decode(argv[2]));
    if (!aad.empty())
        dynamic_cast<Botan::AEAD_Mode &>(*mode).set_associated_data(aad.data(), aad.size());
    mode->start(Botan::hex_decode(argv[3]));
    mode->finish(text);
    std::copy(text.begin(), text.end(), std::ostreambuf_iterator<char>(std::cout));
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
