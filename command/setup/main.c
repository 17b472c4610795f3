/* seine-setup's command line. */
#include <err.h>
#include <getopt.h>
#include <openssl/conf.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "command/setup/commands.h"
#include "command/setup/refuse.h"
#include "command/setup/text.h"
#include "library/include/seine.h"
#include "os/process.h"

enum {
    EXIT_USAGE = 2
};

typedef int command_function(const struct file *file, const struct options *options);

struct request {
    command_function *command;
    const char *path;
    struct options options;
};

static const char help[] =
    "Usage: seine-setup enable [--config FILE] [--legacy-names] [--dry-run]\n"
    "       seine-setup disable [--config FILE] [--dry-run]\n"
    "       seine-setup status [--config FILE]\n"
    "\n"
    "Turns the Seine provider on or off in OpenSSL's configuration.\n"
    "\n"
    "  enable          add a block that activates Seine beside the other providers\n"
    "  disable         remove that block\n"
    "  status          say whether Seine loads, or why not, and report any problem\n"
    "\n"
    "  --config FILE   the configuration (default: the one that OpenSSL uses)\n"
    "  --legacy-names  also enter Seine's algorithms in OpenSSL's old name table\n"
    "  --dry-run       try the change and print it, without making it\n"
    "  --help          print this text\n"
    "  --version       print the version\n";

__attribute__((noreturn)) static void misuse(const char *reason)
{
    errx(EXIT_USAGE, "%s; see \"seine-setup --help\"", reason);
}

__attribute__((noreturn)) static void print_and_exit(const char *text)
{
    exit(fputs(text, stdout) < 0 || fflush(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static void set_command(struct request *request, const char *name)
{
    command_function *command = text_equal(name, "enable")    ? command_enable
                                : text_equal(name, "disable") ? command_disable
                                : text_equal(name, "status")  ? command_status
                                                              : NULL;
    if (!command || request->command)
        misuse(text_format("unexpected argument \"%s\"", name));
    request->command = command;
}

static struct request read_arguments(int count, char **arguments)
{
    static const struct option names[] = {
        {"config", required_argument, NULL, 'c'}, {"legacy-names", no_argument, NULL, 'l'},
        {"dry-run", no_argument, NULL, 'd'},      {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},      {0},
    };
    struct request request = {0};

    /* With "-", options may follow the command even under POSIXLY_CORRECT. */
    for (int at = 1, option; (option = getopt_long(count, arguments, "-:h", names, NULL)) != -1;
         at = optind) {
        if (option == 'h')
            print_and_exit(help);
        else if (option == 'v')
            print_and_exit("seine-setup " SEINE_VERSION "\n");
        else if (option == 'l')
            request.options.legacy_names = true;
        else if (option == 'd')
            request.options.dry_run = true;
        else if (option == 'c' && *optarg && !request.path)
            request.path = optarg;
        else if (option == 'c' || option == ':')
            misuse("--config takes one file");
        else
            set_command(&request, arguments[at]);
    }
    while (optind < count)
        set_command(&request, arguments[optind++]);
    if (!request.command)
        misuse("say enable, disable or status");
    if (request.options.legacy_names && request.command != command_enable)
        misuse("--legacy-names goes with enable");
    if (request.options.dry_run && request.command == command_status)
        misuse("--dry-run goes with enable or disable");
    return request;
}

/* After a real change the status must say that it was made, even if the report is lost. */
static int finish_output(const struct request *request, int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    warn("cannot write to standard output");
    return request->options.dry_run || request->command == command_status ? EXIT_FAILURE : status;
}

int main(int count, char **arguments)
{
    struct request request = read_arguments(count, arguments);

    if (!os_guard_streams())
        err(EXIT_FAILURE, "cannot start");
    (void)signal(SIGXFSZ, SIG_IGN); /* so that the write fails, and says why */
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, a child would leave no exit status */

    /* Only children load a configuration, so this process must never fetch an algorithm. */
    if (!OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CRYPTO_STRINGS, NULL))
        refuse("cannot start libcrypto");
    if (!request.path)
        request.path = keep_until_exit(CONF_get1_default_config_file());
    if (!*request.path)
        refuse("OPENSSL_CONF is empty, so OpenSSL reads no file; name one with --config");

    const struct file file = file_read(request.path);
    return finish_output(&request, request.command(&file, &request.options));
}
