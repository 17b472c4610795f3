#include "command/raw/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "command/common/report.h"
#include "command/common/suggest.h"

static const struct mode modes[] = {
    {"ECB", .pads = true, .needs_whole_blocks = true},
    {"CBC", .pads = true, .needs_whole_blocks = true, .has_sectors = true},
    {"CBC-CTS", .takes_one_update = true},
    {.name = "CFB"},
    {.name = "CFB8"},
    {.name = "OFB"},
    {.name = "OFB8"},
    {.name = "CTR"},
    {.name = "512-CTR"},
    {.name = "STREAM"},
    {"XTS", .has_sectors = true, .takes_one_update = true, .longest = 16 * 1024 * 1024,
     .for_longer = "use --sector-size"},
    {"LRW", .has_sectors = true, .needs_whole_blocks = true},
    {"GCM", .tag = TAG_CUT, .longest = (UINT64_C(1) << 36) - 32, .for_longer = "use OCB or EAX"},
    {"EAX", .tag = TAG_CUT},
    {"OCB", .tag = TAG_DECLARED},
    {"CCM", .tag = TAG_DECLARED, .takes_one_update = true, .declares_text_length = true,
     .for_longer = "use a shorter IV"},
    {"SIV", .tag = TAG_FIXED, .takes_one_update = true, .is_siv = true},
    {"GCM-SIV", .tag = TAG_FIXED, .takes_one_update = true},
    {"WRAP", .takes_one_update = true, .has_default_iv = true},
    {"WRAP-PAD", .takes_one_update = true, .has_default_iv = true},
};

static const struct mode *mode_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (strcmp(name, modes[i].name) == 0)
            return &modes[i];
    return NULL;
}

static bool is_of_family(const struct cipher_facts *cipher, const char *family)
{
    return strncmp(cipher->name, family, strlen(family)) == 0;
}

/* A first name is FAMILY-BITS-MODE. The readers of key files, which have only an OID, get no mode.
 */
static void read_name(struct cipher_facts *cipher)
{
    char *rest = strchr(cipher->name, '-');
    if (!rest)
        return;
    const size_t bytes = strtoul(rest + 1, &rest, 10) / 8;

    cipher->mode = *rest == '-' ? mode_named(rest + 1) : NULL;
    cipher->is_twofish = is_of_family(cipher, "TWOFISH");
    cipher->is_threefish = is_of_family(cipher, "THREEFISH");
    cipher->has_other_key_lengths = is_of_family(cipher, "SKEIN");
    cipher->block_size = cipher->is_twofish ? 16 : is_of_family(cipher, "TWINE") ? 8 : bytes;
    if (cipher->is_threefish && strcmp(rest, "-512-CTR") != 0)
        cipher->key_length = bytes;
}

struct cipher_facts look_up_cipher(const char *name)
{
    EVP_CIPHER *fetched = EVP_CIPHER_fetch(library(), name, SEINE_ONLY);
    struct cipher_facts cipher = {0};

    if (fetched) {
        (void)snprintf(cipher.name, sizeof cipher.name, "%s", EVP_CIPHER_get0_name(fetched));
        cipher.key_length = (size_t)EVP_CIPHER_get_key_length(fetched);
        cipher.iv_length = (size_t)EVP_CIPHER_get_iv_length(fetched);
        read_name(&cipher);
        EVP_CIPHER_free(fetched);
    }
    if (!cipher.mode) {
        const struct names ciphers = library_names(CIPHERS);
        refuse_unknown_name("cipher", name, &ciphers);
    }
    return cipher;
}
