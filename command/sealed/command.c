/* seine encrypt and seine decrypt. */
#include <ctype.h>
#include <openssl/rand.h>

#include "command/commands.h"
#include "command/common/library.h"
#include "command/common/report.h"
#include "command/common/secret.h"
#include "command/sealed/chunks.h"

enum {
    DEFAULT_COST = 18,
    MIN_KEY_FILE = 32,
};

enum {
    OPTION_CIPHER = FIRST_OWN_OPTION,
    OPTION_COST,
    OPTION_PASSWORD_FILE,
};

#define SECRET_HELP                                                                                \
    "      --password-file FILE  the password is FILE's first line\n"                              \
    "      --key-file FILE       use FILE's bytes, 32 to 1 MiB of them, instead of a password\n"

static const char encrypt_help[] =
    "Usage: seine encrypt [OPTION]... [FILE]\n"
    "\n"
    "Encrypts FILE, or standard input, so that any change is detected. With no password\n"
    "file or key file, it asks for a password on the terminal.\n"
    "\n" SECRET_HELP "      --cipher NAME         twofish (the default) or threefish\n"
    "      --cost N              scrypt takes 2^N KiB for each guess at the password:\n"
    "                            10 to 20 (default 18, which is 256 MiB)\n" SHARED_HELP "\n"
    "Examples:\n"
    "  seine encrypt notes.txt -o notes.seine\n"
    "  tar c photos | seine encrypt --password-file pw -o photos.seine\n"
    "  openssl rand -out backup.key 32; seine encrypt --key-file backup.key <db >db.seine\n";

static const char decrypt_help[] =
    "Usage: seine decrypt [OPTION]... [FILE]\n"
    "\n"
    "Decrypts what 'seine encrypt' wrote. With no password file or key file, it asks for a\n"
    "password on the terminal. Nothing is written before it is verified, but on standard\n"
    "output the part before a fault has already gone out: check the exit status.\n"
    "\n" SECRET_HELP SHARED_HELP "\n"
    "Examples:\n"
    "  seine decrypt notes.seine -o notes.txt\n"
    "  seine decrypt --password-file pw photos.seine | tar x\n"
    "  seine decrypt --key-file backup.key db.seine >/dev/null && echo intact\n";

/* Decrypting takes all but the first two. */
static const struct option names[] = {
    {"cipher", required_argument, NULL, OPTION_CIPHER},
    {"cost", required_argument, NULL, OPTION_COST},
    {"password-file", required_argument, NULL, OPTION_PASSWORD_FILE},
    SHARED_OPTIONS,
    {0},
};

struct request {
    struct options options;
    const char *path, *password_file;
    enum file_cipher cipher;
    unsigned cost;
};

static void read_request(struct request *request, bool encrypting, int argc, char **argv)
{
    static const char *const ciphers[] = {"twofish", "threefish", NULL};
    const struct syntax syntax = {SHARED_LETTERS, encrypting ? names : names + 2,
                                  encrypting ? encrypt_help : decrypt_help, false};

    *request = (struct request){.cipher = FILE_TWOFISH};
    for (int option; (option = next_option(&request->options, &syntax, argc, argv));) {
        if (option == OPTION_CIPHER)
            request->cipher = FILE_TWOFISH + choice_argument("--cipher", ciphers);
        else if (option == OPTION_COST)
            request->cost = (unsigned)number_argument("--cost", MIN_COST, MAX_COST);
        else if (option == OPTION_PASSWORD_FILE)
            request->password_file = optarg;
    }
    request->path = input_operand(&request->options, 0);
    if (request->options.key_file && request->password_file)
        refuse_usage("give --password-file or --key-file, not both");
    if (request->options.key_file && request->cost)
        refuse_usage("--cost is for passwords, and a key file has none");
    if (!request->options.key_file && !request->cost)
        request->cost = DEFAULT_COST;
}

/* Returns no secret if it is to be typed, which waits until nothing else can be refused. */
static struct bytes open_files(struct transfer *transfer, const struct request *request,
                               bool encrypting)
{
    const char *key_file = request->options.key_file, *const inputs[] = {request->path, NULL};
    struct bytes secret = {0};

    if (key_file)
        secret = read_key_file(key_file, inputs);
    else if (request->password_file)
        secret = read_password_file(request->password_file, inputs);
    else
        require_terminal();
    if (key_file && secret.length < MIN_KEY_FILE)
        refuse(key_file,
               "a key file has at least %d bytes, not %zu; for a password use --password-file",
               MIN_KEY_FILE, secret.length);
    transfer_open(transfer, &request->options, request->path,
                  key_file ? key_file : request->password_file, encrypting);
    return secret;
}

int encrypt_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys keys;

    read_request(&request, true, argc, argv);
    struct bytes secret = open_files(&transfer, &request, true);
    if (!secret.data)
        secret = ask_password(true);

    struct header header = header_new(request.cipher, request.cost);
    require(RAND_bytes_ex(library(), header.salt, sizeof header.salt, 0) > 0);
    derive_file_keys(&keys, &header, &secret);
    bytes_free(&secret);
    memcpy(header.check, keys.check, sizeof header.check);

    output_write(&transfer.output, &header, sizeof header);
    encrypt_chunks(&transfer, request.cipher, &keys);
    explicit_bzero(&keys, sizeof keys);
    transfer_finish(&transfer);
    return 0;
}

static struct header read_header(struct input *input, bool has_key_file)
{
    struct header header;
    const size_t length = input_read(input, (uint8_t *)&header, sizeof header);

    input_check(input);
    const char *problem = header_problem(&header, length);
    if (problem)
        fail(input->name, "%s", problem);
    if (has_key_file && header.cost != KEY_FILE_COST)
        fail(input->name, "this was encrypted with a password, not a key file; use "
                          "--password-file, or no option to type it");
    if (!has_key_file && header.cost == KEY_FILE_COST)
        fail(input->name, "this was encrypted with a key file, not a password; use --key-file");
    return header;
}

/* An editor may have added it, and it is hard to see. */
static bool ends_in_white_space(const struct bytes *password)
{
    return isspace(password->data[password->length - 1]);
}

int decrypt_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys keys;

    read_request(&request, false, argc, argv);
    struct bytes secret = open_files(&transfer, &request, false);
    const struct header header = read_header(&transfer.input, request.options.key_file != NULL);
    if (!secret.data)
        secret = ask_password(false);

    derive_file_keys(&keys, &header, &secret);
    const char *advice = request.password_file && ends_in_white_space(&secret)
                             ? "; the password's line ends in a space or a lone CR, which counts"
                             : "";
    bytes_free(&secret);
    if (CRYPTO_memcmp(keys.check, header.check, sizeof header.check) != 0)
        fail(transfer.input.name, "wrong %s, or a damaged header%s",
             request.options.key_file ? "key" : "password", advice);

    decrypt_chunks(&transfer, header.cipher, &keys);
    explicit_bzero(&keys, sizeof keys);
    transfer_finish(&transfer);
    return 0;
}
