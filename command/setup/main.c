/* seine-setup's command line. */
#include <errno.h>
#include <openssl/conf.h>
#include <openssl/crypto.h>
#include <seine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/options.h"
#include "command/common/report.h"
#include "command/setup/commands.h"
#include "command/setup/lines.h"
#include "os/process.h"

enum {
    OPTION_CONFIG = FIRST_OWN_OPTION,
    OPTION_DRY_RUN,
    OPTION_LEGACY_NAMES,
    OPTION_OWN_VERSION,
};

static const char help[] =
    "Usage: seine-setup enable [--config FILE] [--legacy-names] [--dry-run]\n"
    "       seine-setup disable [--config FILE] [--dry-run]\n"
    "       seine-setup status|can-remove [--config FILE]\n"
    "\n"
    "Turns the Seine provider on or off in OpenSSL's configuration.\n"
    "\n"
    "  enable          add a block that activates Seine beside the other providers\n"
    "  disable         remove that block\n"
    "  status          say whether Seine loads, or why not, and report any problem\n"
    "  can-remove      exit with 3 if random numbers would fail without the module\n"
    "\n"
    "  --config FILE   the configuration (default: the one that OpenSSL uses)\n"
    "  --legacy-names  also enter Seine's algorithms in OpenSSL's old name table\n"
    "  --dry-run       try the change and print it, without making it\n"
    "  --help          print this text\n"
    "  --version       print the version\n";

static const struct command {
    const char *word;
    int (*run)(const struct file *file, const struct request *request);
    bool changes_file;
} commands[] = {
    {"enable", enable_command, true},
    {"disable", disable_command, true},
    {"status", status_command, false},
    {"can-remove", can_remove_command, false},
};

static const struct command *find_command(char *const *words)
{
    if (!words[0])
        refuse_usage("say enable, disable, status or can-remove");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (is_same(words[0], commands[i].word) && !words[1])
            return &commands[i];
    refuse_usage("unexpected argument %s", quoted(words[words[1] ? 1 : 0]));
}

static const struct command *read_request(struct request *request, int argc, char **argv)
{
    static const struct option names[] = {
        {"config", required_argument, NULL, OPTION_CONFIG},
        {"dry-run", no_argument, NULL, OPTION_DRY_RUN},
        {"help", no_argument, NULL, 'h'},
        {"legacy-names", no_argument, NULL, OPTION_LEGACY_NAMES},
        {"version", no_argument, NULL, OPTION_OWN_VERSION},
        {0},
    };
    static const struct syntax syntax = {
        .letters = "-:h", .names = names, .help = help, .is_like_sha512sum = true};
    struct options options = {0};

    /* That syntax takes abbreviations, but this variable would end its options at the command. */
    (void)unsetenv("POSIXLY_CORRECT");
    for (int option; (option = next_option(&options, &syntax, argc, argv)) != 0;) {
        if (option == OPTION_OWN_VERSION)
            print_and_exit("seine-setup " SEINE_VERSION "\n");
        if (option == OPTION_CONFIG && (request->path || !*optarg))
            refuse_usage("--config takes one file");
        if (option == OPTION_CONFIG)
            request->path = optarg;
        request->dry_run |= option == OPTION_DRY_RUN;
        request->legacy_names |= option == OPTION_LEGACY_NAMES;
    }
    const struct command *command = find_command(options.operands);
    if (request->legacy_names && command->run != enable_command)
        refuse_usage("--legacy-names goes with enable");
    if (request->dry_run && !command->changes_file)
        refuse_usage("--dry-run goes with enable or disable");
    return command;
}

int main(int argc, char **argv)
{
    struct request request = {0};

    report_start("seine-setup", false);
    if (!os_start_command(&argc, &argv))
        fail(NULL, "cannot start: %s", strerror(errno));
    const struct command *command = read_request(&request, argc, argv);

    /* Only children load a configuration, so this process must never fetch an algorithm. */
    require(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CRYPTO_STRINGS, NULL));
    const char *path = request.path ? request.path : CONF_get1_default_config_file();
    require(path);
    if (!*path)
        fail(NULL, "OPENSSL_CONF is empty, so OpenSSL reads no file; name one with --config");

    const struct file file = file_read(path);
    const int status = command->run(&file, &request);
    /* After a real change the status must say that it was made, even if the report is lost. */
    if (request.dry_run || !command->changes_file)
        close_standard_output();
    else if (fflush(stdout) != 0)
        complain(NULL, "write error: %s", strerror(errno));
    return status;
}
