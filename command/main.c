#include <errno.h>
#include <openssl/provider.h>
#include <string.h>

#include "command/commands.h"
#include "command/common/options.h"
#include "command/common/report.h"
#include "library/layer/context.h"
#include "os/process.h"

#define WORDS "encrypt, decrypt, rekey, keygen, sum, raw or list"

static const char help[] =
    "Usage: seine encrypt [OPTION]... [FILE]\n"
    "       seine decrypt [OPTION]... [FILE]\n"
    "       seine rekey [OPTION]... FILE\n"
    "       seine keygen [-o FILE]\n"
    "       seine sum [OPTION]... [FILE]...\n"
    "       seine raw encrypt|decrypt CIPHER [OPTION]... [FILE]\n"
    "       seine list\n"
    "\n"
    "  encrypt, decrypt  protect a file with a password or a key file, and detect any change\n"
    "  rekey             change an encrypted file's password or key\n"
    "  keygen            make a key file\n"
    "  sum               print or check Skein checksums; also installed as skeinsum\n"
    "  raw               use a cipher with a bare key, for other programs' data\n"
    "  list              show the algorithms, their sizes and the kernels in use\n"
    "\n"
    "Examples:\n"
    "  seine encrypt -o photos.seine --from-command -- tar c photos\n"
    "  seine decrypt photos.seine | tar x\n"
    "  seine sum --tree disk.img\n"
    "\n"
    "'seine help COMMAND' and 'man seine' say more. 'seine --version' shows the version.\n";

static const struct command {
    const char *word, *typed;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"encrypt", "seine encrypt", encrypt_command},
    {"decrypt", "seine decrypt", decrypt_command},
    {"rekey", "seine rekey", rekey_command},
    {"keygen", "seine keygen", keygen_command},
    {"sum", "seine sum", sum_command},
    {"raw", "seine raw", raw_command},
    {"list", "seine list", list_command},
};

static const struct command *find_command(const char *word)
{
    if (!word)
        refuse_usage("name a command: " WORDS);
    answer_help_or_version(word, help);
    if (strcmp(word, "help") == 0)
        print_and_exit(help);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].word) == 0)
            return &commands[i];
    refuse_usage("there is no command %s; use " WORDS, quoted(word));
}

/* Gives the default provider, which stands beside Seine for scrypt, SHA-256 and randomness. */
static OSSL_PROVIDER *load_providers(void)
{
    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    const enum reason reason = library_load();
    const char *problem = library_build_info();

    if (reason == BAD_SETTING)
        refuse(NULL, "%s", is_printable(problem) ? problem : quoted(problem));
    OSSL_PROVIDER *standard = reason ? NULL : OSSL_PROVIDER_load(library(), "default");
    require(standard);
    return standard;
}

int main(int argc, char **argv)
{
    static const struct command skeinsum = {NULL, "skeinsum", sum_command};
    const struct command *command = &skeinsum;

    if (!os_start_command(&argc, &argv))
        fail(NULL, "cannot start: %s", os_error_text(errno));
    if (argc == 0 || !os_is_called(argv[0], skeinsum.typed)) {
        /* `seine help raw` is `seine raw --help`. */
        if (argc > 2 && strcmp(argv[1], "help") == 0) {
            argv[1] = argv[2];
            argv[2] = "--help";
        }
        command = find_command(argc > 1 ? argv[1] : NULL);
        argc--;
        argv++;
    }
    report_start(command->typed, command->run == sum_command);
    OSSL_PROVIDER *standard = load_providers();
    const int status = command->run(argc, argv);
    close_standard_output();
    OSSL_PROVIDER_unload(standard);
    library_unload();
    return status;
}
