/*
 * Skein-MAC with a personalization string, so that one key gives unrelated tags for each purpose.
 *
 *     personalized-mac HEX_KEY PURPOSE < message
 */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <string.h>

#include "support.h"

int main(int argc, char **argv)
{
    require(argc == 3, "usage: personalized-mac HEX_KEY PURPOSE < message");
    const struct bytes key = parse_hex(argv[1]);
    require(key.data, "the key must be hex");
    const struct bytes message = read_input();

    unsigned char tag[32];
    size_t size = sizeof tag;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_CUSTOM, argv[2], strlen(argv[2])),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, &size),
        OSSL_PARAM_END,
    };
    EVP_MAC *mac = EVP_MAC_fetch(NULL, "SKEIN-512-MAC", NULL);
    require(mac, "Seine is not active");
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(mac);
    require(context && EVP_MAC_init(context, key.data, key.length, params) &&
                EVP_MAC_update(context, message.data, message.length) &&
                EVP_MAC_final(context, tag, &size, sizeof tag),
            "cannot compute the tag");
    print_hex(tag, size);

    EVP_MAC_CTX_free(context);
    EVP_MAC_free(mac);
    free_bytes(message);
    free_bytes(key);
    return 0;
}
