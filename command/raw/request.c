#include "command/raw/request.h"

#include "command/common/hex.h"
#include "command/common/input.h"
#include "command/common/report.h"
#include "command/common/secret.h"

enum {
    USUAL_TAG = 16,
    MAX_SECTOR = 1024 * 1024,
};

/* In the order of `names`. */
enum {
    OPTION_KEY = FIRST_OWN_OPTION,
    OPTION_IV,
    OPTION_TWEAK,
    OPTION_PADDING,
    OPTION_CTS_MODE,
    OPTION_AAD,
    OPTION_TAG_LENGTH,
    OPTION_SECTOR_SIZE,
    OPTION_FIRST_SECTOR,
    OPTION_LARGE_SECTORS,
    OPTION_SECTOR_IV,
    OPTION_SKIP,
    OPTION_LENGTH,
    END_OF_OPTIONS,
};

static const struct option names[] = {
    {"key", required_argument, NULL, OPTION_KEY},
    {"iv", required_argument, NULL, OPTION_IV},
    {"tweak", required_argument, NULL, OPTION_TWEAK},
    {"padding", required_argument, NULL, OPTION_PADDING},
    {"cts-mode", required_argument, NULL, OPTION_CTS_MODE},
    {"aad", required_argument, NULL, OPTION_AAD},
    {"tag-length", required_argument, NULL, OPTION_TAG_LENGTH},
    {"sector-size", required_argument, NULL, OPTION_SECTOR_SIZE},
    {"first-sector", required_argument, NULL, OPTION_FIRST_SECTOR},
    {"iv-large-sectors", no_argument, NULL, OPTION_LARGE_SECTORS},
    {"sector-iv", required_argument, NULL, OPTION_SECTOR_IV},
    {"skip", required_argument, NULL, OPTION_SKIP},
    {"length", required_argument, NULL, OPTION_LENGTH},
    SHARED_OPTIONS,
    {0},
};

static const char help[] =
    "Usage: seine raw encrypt|decrypt CIPHER [OPTION]... [FILE]\n"
    "\n"
    "Runs a cipher from 'seine list' with a bare key, for other programs' data. It adds no\n"
    "header and derives nothing. For your own files, use 'seine encrypt'.\n"
    "\n"
    "      --key-file FILE       the key is FILE's bytes\n"
    "      --key HEX             the key, which other users can see in ps\n"
    "      --iv HEX              the IV or nonce\n"
    "      --tweak HEX           Threefish's tweak, of 16 bytes (default: zeros)\n"
    "      --padding KIND        for ECB and CBC: pkcs7 (the default), zero or none\n"
    "      --cts-mode KIND       CBC-CTS needs it: CS1 (OpenSSL's default), CS2, or\n"
    "                            CS3, which BouncyCastle and Botan write\n"
    "      --aad HEX             associated data; for SIV, once for each string\n"
    "      --tag-length BYTES    default 16, or 8 for TWINE\n"
    "      --skip BYTES          start this far into the input; K, M, G, T and 0x work\n"
    "      --length BYTES        use only this much of it\n" SHARED_HELP "\n"
    "Disk images, with Twofish in XTS, LRW or CBC:\n"
    "      --sector-size BYTES   a multiple of 512\n"
    "      --sector-iv KIND      plain64, plain, benbi, essiv:sha256 or null. CBC needs it;\n"
    "                            XTS defaults to plain64, and LRW to benbi\n"
    "      --first-sector N      the first sector's number (default 0), whatever --skip is\n"
    "      --iv-large-sectors    number whole sectors, not units of 512 bytes\n"
    "\n"
    "Examples:\n"
    "  seine raw decrypt twofish-256-xts --key-file volume.key --sector-size 512 \\\n"
    "      --skip 2M -o plain.img luks.img\n"
    "  seine raw decrypt threefish-1024-cbc --key-file key --iv \"$IV\" --tweak \"$TWEAK\" in.bin\n"
    "  seine raw decrypt twofish-256-gcm --key-file key --iv \"$NONCE\" message.bin\n";

/* The message leaves the text out, since it may be a key. */
static void read_hex(struct bytes *bytes, const char *option)
{
    bytes_free(bytes);
    bytes->data = allocate(strlen(optarg) / 2 + 1, 1);
    if (!hex_parse(bytes->data, &bytes->length, optarg))
        refuse_usage("%s takes hex, with two digits for each byte", option);
}

static void read_option(struct raw_request *request, int option)
{
    static const char *const paddings[] = {"pkcs7", "zero", "none", NULL};
    static const char *const sector_ivs[] = {"plain64",      "plain", "benbi",
                                             "essiv:sha256", "null",  NULL};
    static const char *const cts_modes[] = {"CS1", "CS2", "CS3", NULL};

    switch (option) {
    case OPTION_KEY:
        read_hex(&request->key, "--key");
        OPENSSL_cleanse(optarg, strlen(optarg));
        break;
    case OPTION_IV:
        read_hex(&request->iv, "--iv");
        break;
    case OPTION_TWEAK:
        read_hex(&request->tweak, "--tweak");
        break;
    case OPTION_PADDING:
        request->padding = choice_argument("--padding", paddings);
        break;
    case OPTION_CTS_MODE:
        request->cts_mode = cts_modes[choice_argument("--cts-mode", cts_modes)];
        break;
    case OPTION_AAD:
        if (request->aad_count == MAX_AAD_STRINGS)
            refuse_usage("--aad can be given at most %d times", MAX_AAD_STRINGS);
        read_hex(&request->aad[request->aad_count++], "--aad");
        break;
    case OPTION_TAG_LENGTH:
        request->tag_length = (size_t)bytes_argument("--tag-length", 1, MAX_RESERVE);
        break;
    case OPTION_SECTOR_SIZE:
        request->sector_size = (size_t)bytes_argument("--sector-size", SECTOR_UNIT, MAX_SECTOR);
        break;
    case OPTION_FIRST_SECTOR:
        request->first_sector = number_argument("--first-sector", 0, UINT64_MAX);
        break;
    case OPTION_LARGE_SECTORS:
        request->counts_large_sectors = true;
        break;
    case OPTION_SECTOR_IV:
        request->sector_iv = choice_argument("--sector-iv", sector_ivs);
        break;
    case OPTION_SKIP:
        request->skip = bytes_argument("--skip", 0, INT64_MAX);
        break;
    case OPTION_LENGTH:
        request->length = bytes_argument("--length", 0, INT64_MAX);
        break;
    default:
        break;
    }
}

/* Why an option has no effect here, or NULL if it has one. */
static const char *why_unused(const struct raw_request *request, int option)
{
    const struct cipher_facts *cipher = &request->cipher;

    switch (option) {
    case OPTION_IV:
        return has_trait(cipher, SEINE_TRAIT_AAD_LIST) ? "give a nonce as the last --aad"
               : cipher->iv_length == 0                ? "it has no IV"
               : request->sector_size ? "with --sector-size, --sector-iv makes the IVs"
                                      : NULL;
    case OPTION_TWEAK:
        return has_trait(cipher, SEINE_TRAIT_TWEAK) ? NULL : "that is for Threefish";
    case OPTION_PADDING:
        return !has_trait(cipher, SEINE_TRAIT_PADS) ? "that is for ECB and CBC"
               : request->sector_size               ? "sectors are not padded"
                                                    : NULL;
    case OPTION_CTS_MODE:
        return cipher->steals_ciphertext ? NULL : "that is for CBC-CTS";
    case OPTION_AAD:
    case OPTION_TAG_LENGTH:
        return cipher->max_tag_length > 0 ? NULL : "that is for the modes with a tag";
    case OPTION_SECTOR_SIZE:
    case OPTION_FIRST_SECTOR:
    case OPTION_LARGE_SECTORS:
    case OPTION_SECTOR_IV:
        return !has_trait(cipher, SEINE_TRAIT_SECTORS) ? "that is for Twofish in XTS, LRW and CBC"
               : !request->sector_size                 ? "that needs --sector-size"
                                                       : NULL;
    default:
        return NULL;
    }
}

static void settle_sectors(struct raw_request *request, bool has_sector_iv)
{
    if (request->sector_size % SECTOR_UNIT != 0)
        refuse_usage("--sector-size takes a multiple of %d, not %zu", SECTOR_UNIT,
                     request->sector_size);
    /* In CBC a wrong IV spoils only a sector's first block, so the image would look right. */
    if (!has_sector_iv && has_trait(&request->cipher, SEINE_TRAIT_PADS))
        refuse_usage("%s needs --sector-iv: the end of dm-crypt's name for the cipher, which for "
                     "cryptsetup is usually essiv:sha256; Seine 1 wrote plain64 by default",
                     request->cipher.name);
    if (!has_sector_iv && has_trait(&request->cipher, SEINE_TRAIT_IV_COUNTS_BLOCKS))
        request->sector_iv = IV_BENBI;
    if (request->sector_iv == IV_BENBI && request->counts_large_sectors)
        refuse_usage("--iv-large-sectors does not go with benbi, which counts blocks");
}

static void settle_tag(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;

    if (request->tag_length == 0)
        request->tag_length = smaller(cipher->max_tag_length, USUAL_TAG);
    if (has_trait(cipher, SEINE_TRAIT_TAG_FIXED) && request->tag_length != cipher->max_tag_length)
        refuse(NULL, "%s takes a tag of %zu bytes, not %zu", cipher->name, cipher->max_tag_length,
               request->tag_length);
    if (has_trait(cipher, SEINE_TRAIT_TAG_CUT) && request->tag_length > cipher->max_tag_length)
        refuse(NULL, "%s takes a tag of 1 to %zu bytes, not %zu", cipher->name,
               cipher->max_tag_length, request->tag_length);
    if (request->aad_count > 1 && !has_trait(cipher, SEINE_TRAIT_AAD_LIST))
        refuse_usage("only SIV takes --aad more than once");
}

static void settle_message(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;

    if (cipher->iv_length > 0 && !request->iv.data && !has_trait(cipher, SEINE_TRAIT_DEFAULT_IV))
        refuse_usage("%s needs --iv%s", cipher->name,
                     has_trait(cipher, SEINE_TRAIT_SECTORS) ? ", or --sector-size for a disk image"
                                                            : "");
    if (cipher->steals_ciphertext && !request->cts_mode)
        refuse_usage("%s needs --cts-mode: OpenSSL and Seine 1 write CS1 by default, and "
                     "BouncyCastle and Botan write CS3",
                     cipher->name);
    if (request->tweak.data && request->tweak.length != TWEAK_BYTES)
        refuse(NULL, "%s takes a tweak of %d bytes, not %zu", cipher->name, TWEAK_BYTES,
               request->tweak.length);
    if (!has_trait(cipher, SEINE_TRAIT_PADS))
        request->padding = PADDING_NONE;
    if (cipher->max_tag_length > 0)
        settle_tag(request);
}

static const char *advice_on_key(const struct raw_request *request)
{
    if (request->key.length > request->cipher.key_length)
        return request->options.key_file
                   ? "; a key file holds the bytes themselves, with no hex or line end"
                   : "";
    return has_trait(&request->cipher, SEINE_TRAIT_ZERO_PADDED_KEY)
               ? "; Twofish pads a short key with zeros to the next of 16, 24 and 32 bytes, so add "
                 "those, and name the cipher of that size"
               : "";
}

static void settle_key(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;
    const char *file = request->options.key_file;
    const bool has_other_key_lengths = cipher->min_key_length != cipher->max_key_length;

    if (!file == !request->key.data)
        refuse_usage("give the key with either --key-file or --key");
    if (file)
        request->key = read_key_file(file, (const char *const[]){request->path, NULL});
    if (!has_other_key_lengths && request->key.length != cipher->key_length)
        refuse(file, "%s takes a key of %zu bytes, not %zu%s", cipher->name, cipher->key_length,
               request->key.length, advice_on_key(request));
}

static void read_operands(struct raw_request *request)
{
    char **operands = request->options.operands;

    if (request->options.operand_count < 2 ||
        (strcmp(operands[0], "encrypt") != 0 && strcmp(operands[0], "decrypt") != 0))
        refuse_usage("say encrypt or decrypt, and then name the cipher");
    request->encrypting = strcmp(operands[0], "encrypt") == 0;
    request->cipher = look_up_cipher(operands[1]);
    request->path = input_operand(&request->options, 2);
}

void read_raw_request(struct raw_request *request, int argc, char **argv)
{
    static const struct syntax syntax = {SHARED_LETTERS, names, help, false};
    bool given[END_OF_OPTIONS] = {false};

    *request = (struct raw_request){.length = UNKNOWN_SIZE};
    for (int option; (option = next_option(&request->options, &syntax, argc, argv));) {
        read_option(request, option);
        given[option] = true;
    }
    read_operands(request);
    for (int option = FIRST_OWN_OPTION; option < END_OF_OPTIONS; option++)
        if (given[option] && why_unused(request, option))
            refuse(NULL, "%s does not use --%s: %s", request->cipher.name,
                   names[option - FIRST_OWN_OPTION].name, why_unused(request, option));
    if (request->sector_size)
        settle_sectors(request, given[OPTION_SECTOR_IV]);
    else
        settle_message(request);
    settle_key(request);
}

void raw_request_clear(struct raw_request *request)
{
    bytes_free(&request->key);
    bytes_free(&request->iv);
    bytes_free(&request->tweak);
    for (size_t i = 0; i < request->aad_count; i++)
        bytes_free(&request->aad[i]);
}
