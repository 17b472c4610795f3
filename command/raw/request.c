#include "command/raw/request.h"

#include "command/common/hex.h"
#include "command/common/input.h"
#include "command/common/report.h"
#include "command/common/secret.h"
#include "command/common/suggest.h"

enum {
    MAX_SECTOR = 1024 * 1024,
};

/* The options are in the order of `names`. */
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
        request->keying.padding = padding_names[choice_argument("--padding", padding_names)];
        break;
    case OPTION_CTS_MODE:
        request->keying.cts_mode = cts_modes[choice_argument("--cts-mode", cts_modes)];
        break;
    case OPTION_AAD:
        if (request->aad_count == MAX_AAD_STRINGS)
            refuse_usage("--aad can be given at most %d times", MAX_AAD_STRINGS);
        read_hex(&request->aad[request->aad_count++], "--aad");
        break;
    case OPTION_TAG_LENGTH:
        request->keying.tag_length = (size_t)bytes_argument("--tag-length", 1, MAX_BLOCK_BYTES);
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

static _Noreturn void refuse_unused(const struct raw_request *request, int option, const char *why)
{
    refuse(NULL, "%s does not use --%s: %s", request->keyed.facts.name,
           names[option - FIRST_OWN_OPTION].name, why);
}

/* Says why an option has no effect, or gives NULL. The layer judges the options that it takes. */
static const char *why_unused(const struct raw_request *request, int option)
{
    const struct cipher_facts *cipher = &request->keyed.facts;

    switch (option) {
    case OPTION_IV:
        return request->sector_size ? "with --sector-size, --sector-iv makes the IVs" : NULL;
    case OPTION_PADDING:
        return request->sector_size ? "sectors are not padded" : NULL;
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
    const struct cipher_facts *cipher = &request->keyed.facts;

    if (request->sector_size % SECTOR_UNIT != 0)
        refuse_usage("--sector-size takes a multiple of %d, not %zu", SECTOR_UNIT,
                     request->sector_size);
    /* In CBC a wrong IV spoils only a sector's first block, so the image would look right. */
    if (has_trait(cipher, SEINE_TRAIT_PADS)) {
        if (!has_sector_iv)
            refuse_usage("%s needs --sector-iv: the end of dm-crypt's name for the cipher, which "
                         "for cryptsetup is usually essiv:sha256; Seine 1 wrote plain64 by default",
                         cipher->name);
        request->keying.padding = padding_names[PADDING_NONE];
    }
    if (!has_sector_iv && has_trait(cipher, SEINE_TRAIT_IV_COUNTS_BLOCKS))
        request->sector_iv = IV_BENBI;
    if (request->sector_iv == IV_BENBI && request->counts_large_sectors)
        refuse_usage("--iv-large-sectors does not go with benbi, which counts blocks");
    request->iv = (struct bytes){allocate(SECTOR_IV_BYTES, 1), SECTOR_IV_BYTES};
}

static _Noreturn void refuse_length(const struct raw_request *request, const char *what,
                                    size_t least, size_t most, size_t length)
{
    const char *cipher = request->keyed.facts.name;

    if (least == most)
        refuse(NULL, "%s takes a %s of %zu bytes, not %zu", cipher, what, most, length);
    refuse(NULL, "%s takes a %s of %zu to %zu bytes, not %zu", cipher, what, least, most, length);
}

static const char *advice_on_key(const struct raw_request *request)
{
    if (request->key.length > request->keyed.facts.key_length)
        return request->options.key_file
                   ? "; a key file holds the bytes themselves, with no hex or line end"
                   : "";
    return has_trait(&request->keyed.facts, SEINE_TRAIT_ZERO_PADDED_KEY)
               ? "; Twofish pads a short key with zeros to the next of 16, 24 and 32 bytes, so add "
                 "those, and name the cipher of that size"
               : "";
}

static void refuse_on(const struct raw_request *request, enum reason reason)
{
    const struct cipher_facts *cipher = &request->keyed.facts;

    switch (reason) {
    case ALL_WELL:
        return;
    case WRONG_KEY_LENGTH:
        if (cipher->min_key_length == cipher->max_key_length)
            refuse(request->options.key_file, "%s takes a key of %zu bytes, not %zu%s",
                   cipher->name, cipher->key_length, request->key.length, advice_on_key(request));
        refuse_length(request, "key", cipher->min_key_length, cipher->max_key_length,
                      request->key.length);
    case WRONG_TWEAK_LENGTH:
        refuse_length(request, "tweak", THREEFISH_TWEAK, THREEFISH_TWEAK, request->tweak.length);
    case WRONG_TAG_LENGTH:
        refuse_length(request, "tag", cipher->min_tag_length, cipher->max_tag_length,
                      request->keying.tag_length);
    case MISSING_IV:
        refuse_usage("%s needs --iv%s", cipher->name,
                     has_trait(cipher, SEINE_TRAIT_SECTORS) ? ", or --sector-size for a disk image"
                                                            : "");
    case MISSING_CTS_MODE:
        refuse_usage("%s needs --cts-mode: OpenSSL and Seine 1 write CS1 by default, and "
                     "BouncyCastle and Botan write CS3",
                     cipher->name);
    case UNUSED_IV:
        refuse_unused(request, OPTION_IV,
                      has_trait(cipher, SEINE_TRAIT_AAD_LIST) ? "give a nonce as the last --aad"
                                                              : "it has no IV");
    case UNUSED_TWEAK:
        refuse_unused(request, OPTION_TWEAK, "that is for Threefish");
    case UNUSED_PADDING:
        refuse_unused(request, OPTION_PADDING, "that is for ECB and CBC");
    case UNUSED_CTS_MODE:
        refuse_unused(request, OPTION_CTS_MODE, "that is for CBC-CTS");
    default:
        refuse(NULL, "%s", libcrypto_reason());
    }
}

static void start_message(struct raw_request *request)
{
    const char *file = request->options.key_file;

    if (!file == !request->key.data)
        refuse_usage("give the key with either --key-file or --key");
    if (file)
        request->key = read_key_file(file, (const char *const[]){request->path, NULL});
    request->keying.key = span_of(request->key);
    request->keying.tweak = span_of(request->tweak);
    request->keying.must_encrypt = request->encrypting;
    refuse_on(request, keyed_open(&request->keyed, &request->keying));
    refuse_on(request, message_start(&request->message, &request->keyed, span_of(request->iv),
                                     request->encrypting));
}

static void read_operands(struct raw_request *request)
{
    char **operands = request->options.operands;

    if (request->options.operand_count < 2 ||
        (strcmp(operands[0], "encrypt") != 0 && strcmp(operands[0], "decrypt") != 0))
        refuse_usage("say encrypt or decrypt, and then name the cipher");
    request->encrypting = strcmp(operands[0], "encrypt") == 0;
    if (!find_cipher(&request->keyed.facts, operands[1])) {
        const struct names ciphers = library_names(OSSL_OP_CIPHER);
        refuse_unknown_name("cipher", operands[1], &ciphers);
    }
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
            refuse_unused(request, option, why_unused(request, option));
    if (request->aad_count > 1 && !has_trait(&request->keyed.facts, SEINE_TRAIT_AAD_LIST))
        refuse_usage("only SIV takes --aad more than once");
    if (request->sector_size)
        settle_sectors(request, given[OPTION_SECTOR_IV]);
    start_message(request);
}

void raw_request_clear(struct raw_request *request)
{
    message_end(&request->message);
    keyed_clear(&request->keyed);
    bytes_free(&request->key);
    bytes_free(&request->iv);
    bytes_free(&request->tweak);
    for (size_t i = 0; i < request->aad_count; i++)
        bytes_free(&request->aad[i]);
}
