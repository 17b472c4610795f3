#include <string.h>

#include "command/commands.h"
#include "command/common/options.h"
#include "command/common/report.h"
#include "command/sum/algorithm.h"
#include "library/layer/catalog.h"

static const char help[] = "Usage: seine list\n"
                           "\n"
                           "Shows Seine's algorithms with their sizes in bytes, and the kernels "
                           "that this CPU runs.\n"
                           "\n"
                           "Example:\n"
                           "  seine list | grep XTS\n";

static void list_ciphers(void)
{
    const struct names ciphers = library_names(OSSL_OP_CIPHER);

    printf("%-26s %6s %6s %6s\n", "Ciphers", "key", "IV", "block");
    for (size_t i = 0; i < ciphers.count; i++) {
        struct cipher_facts cipher;
        require(find_cipher(&cipher, ciphers.names[i]));
        printf("  %-24s %6zu %6zu %6zu\n", cipher.name, cipher.key_length, cipher.iv_length,
               cipher.block_size);
        EVP_CIPHER_free(cipher.method);
    }
}

static void list_digests(void)
{
    const struct names digests = library_names(OSSL_OP_DIGEST);

    printf("\n%-26s %6s\n", "Digests", "output");
    for (size_t i = 0; i < digests.count; i++) {
        struct algorithm algorithm;
        if (algorithm_parse(&algorithm, digests.names[i], strlen(digests.names[i])))
            printf("  %-24s %6u\n", digests.names[i], algorithm.bits / 8);
        else
            printf("  %-24s %6s\n", digests.names[i], "any");
    }
}

static void list_macs(void)
{
    const struct names macs = library_names(OSSL_OP_MAC);

    printf("\n%-26s %6s\n", "MACs", "output");
    for (size_t i = 0; i < macs.count; i++) {
        EVP_MAC_CTX *context = new_mac_context(macs.names[i]);
        require(context);
        printf("  %-24s %6zu\n", macs.names[i], EVP_MAC_CTX_get_mac_size(context));
        EVP_MAC_CTX_free(context);
    }
}

static void list_names(const char *title, int operation)
{
    const struct names list = library_names(operation);

    printf("\n%-26s %6s\n", title, "output");
    for (size_t i = 0; i < list.count; i++)
        printf("  %-24s %6s\n", list.names[i], "any");
}

int list_command(int argc, char **argv)
{
    if (argc > 1)
        answer_help_or_version(argv[1], help);
    if (argc > 1)
        refuse_usage("list takes no argument, and got %s", quoted(argv[1]));

    list_ciphers();
    list_digests();
    list_macs();
    list_names("Key derivation", OSSL_OP_KDF);
    list_names("Random generators", OSSL_OP_RAND);
    printf("\nSizes are in bytes. Seine %s\n", library_build_info());
    return 0;
}
