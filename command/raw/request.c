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
    "      --aad HEX             associated data; for SIV, once for each string\n"
    "      --tag-length BYTES    default 16, or 8 for TWINE\n"
    "      --skip BYTES          start this far into the input\n"
    "      --length BYTES        use only this much of it\n" SHARED_HELP "\n"
    "Disk images, with Twofish in XTS, LRW or CBC:\n"
    "      --sector-size BYTES   a multiple of 512\n"
    "      --sector-iv KIND      plain64, plain, benbi or essiv:sha256\n"
    "                            (default: plain64, or benbi for LRW)\n"
    "      --first-sector N      the first sector's number (default 0), whatever --skip is\n"
    "      --iv-large-sectors    number whole sectors, not units of 512 bytes\n"
    "\n"
    "Examples:\n"
    "  seine raw decrypt twofish-256-xts --key-file volume.key --sector-size 512 \\\n"
    "      --skip 2097152 -o plain.img luks.img\n"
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
    static const char *const sector_ivs[] = {"plain64", "plain", "benbi", "essiv:sha256", NULL};

    switch (option) {
    case OPTION_KEY:
        read_hex(&request->key, "--key");
        explicit_bzero(optarg, strlen(optarg));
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
    case OPTION_AAD:
        if (request->aad_count == MAX_AAD_STRINGS)
            refuse_usage("--aad can be given at most %d times", MAX_AAD_STRINGS);
        read_hex(&request->aad[request->aad_count++], "--aad");
        break;
    case OPTION_TAG_LENGTH:
        request->tag_length = (size_t)number_argument("--tag-length", 1, MAX_RESERVE);
        break;
    case OPTION_SECTOR_SIZE:
        request->sector_size = (size_t)number_argument("--sector-size", SECTOR_UNIT, MAX_SECTOR);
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
        request->skip = number_argument("--skip", 0, INT64_MAX);
        break;
    case OPTION_LENGTH:
        request->length = number_argument("--length", 0, INT64_MAX);
        break;
    default:
        break;
    }
}

/* Why an option has no effect here, or NULL if it has one. */
static const char *why_unused(const struct raw_request *request, int option)
{
    const struct cipher_facts *cipher = &request->cipher;
    const struct mode *mode = cipher->mode;

    switch (option) {
    case OPTION_IV:
        return mode->is_siv             ? "give a nonce as the last --aad"
               : cipher->iv_length == 0 ? "it has no IV"
               : request->sector_size   ? "with --sector-size, --sector-iv makes the IVs"
                                        : NULL;
    case OPTION_TWEAK:
        return cipher->is_threefish ? NULL : "that is for Threefish";
    case OPTION_PADDING:
        return !mode->pads            ? "that is for ECB and CBC"
               : request->sector_size ? "sectors are not padded"
                                      : NULL;
    case OPTION_AAD:
    case OPTION_TAG_LENGTH:
        return mode->tag != NO_TAG ? NULL : "that is for the modes with a tag";
    case OPTION_SECTOR_SIZE:
    case OPTION_FIRST_SECTOR:
    case OPTION_LARGE_SECTORS:
    case OPTION_SECTOR_IV:
        return !cipher->is_twofish || !mode->has_sectors ? "that is for Twofish in XTS, LRW and CBC"
               : !request->sector_size                   ? "that needs --sector-size"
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
    if (!has_sector_iv && strcmp(request->cipher.mode->name, "LRW") == 0)
        request->sector_iv = IV_BENBI;
    if (request->sector_iv == IV_BENBI && request->counts_large_sectors)
        refuse_usage("--iv-large-sectors does not go with benbi, which counts blocks");
}

static void settle_tag(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;

    if (request->tag_length == 0)
        request->tag_length = cipher->block_size < USUAL_TAG ? cipher->block_size : USUAL_TAG;
    if (cipher->mode->tag == TAG_FIXED && request->tag_length != USUAL_TAG)
        refuse(NULL, "%s takes a tag of %d bytes, not %zu", cipher->name, USUAL_TAG,
               request->tag_length);
    if (cipher->mode->tag == TAG_CUT && request->tag_length > cipher->block_size)
        refuse(NULL, "%s takes a tag of 1 to %zu bytes, not %zu", cipher->name, cipher->block_size,
               request->tag_length);
    if (request->aad_count > 1 && !cipher->mode->is_siv)
        refuse_usage("only SIV takes --aad more than once");
}

static void settle_message(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;
    const struct mode *mode = cipher->mode;

    if (cipher->iv_length > 0 && !request->iv.data && !mode->has_default_iv)
        refuse_usage("%s needs --iv%s", cipher->name,
                     mode->has_sectors && cipher->is_twofish ? ", or --sector-size for a disk image"
                                                             : "");
    if (request->tweak.data && request->tweak.length != TWEAK_BYTES)
        refuse(NULL, "%s takes a tweak of %d bytes, not %zu", cipher->name, TWEAK_BYTES,
               request->tweak.length);
    if (!mode->pads)
        request->padding = PADDING_NONE;
    if (mode->tag != NO_TAG)
        settle_tag(request);
}

static void settle_key(struct raw_request *request)
{
    const struct cipher_facts *cipher = &request->cipher;
    const char *file = request->options.key_file;

    if (!file == !request->key.data)
        refuse_usage("give the key with either --key-file or --key");
    if (file)
        request->key = read_key_file(file, (const char *const[]){request->path, NULL});
    if (!cipher->has_other_key_lengths && request->key.length != cipher->key_length)
        refuse(file, "%s takes a key of %zu bytes, not %zu%s", cipher->name, cipher->key_length,
               request->key.length,
               file && request->key.length > cipher->key_length
                   ? "; a key file holds the bytes themselves, with no hex or line end"
                   : "");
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
