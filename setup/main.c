/* seine-setup's command line. */
#include <err.h>
#include <fcntl.h>
#include <openssl/conf.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "setup/commands.h"
#include "setup/refuse.h"
#include "setup/text.h"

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

static command_function *find_command(const char *name)
{
    if (text_equal(name, "enable"))
        return command_enable;
    if (text_equal(name, "disable"))
        return command_disable;
    return text_equal(name, "status") ? command_status : NULL;
}

static void set_path(struct request *request, const char *path)
{
    if (!path || !*path || request->path)
        misuse("--config takes one file");
    request->path = path;
}

static struct request read_arguments(char **argument)
{
    struct request request = {0};

    for (; *argument; argument++) {
        if (text_equal(*argument, "--help") || text_equal(*argument, "-h"))
            print_and_exit(help);
        else if (text_equal(*argument, "--version"))
            print_and_exit("seine-setup " SEINE_VERSION "\n");
        else if (text_equal(*argument, "--legacy-names"))
            request.options.legacy_names = true;
        else if (text_equal(*argument, "--dry-run"))
            request.options.dry_run = true;
        else if (text_equal(*argument, "--config"))
            set_path(&request, *++argument);
        else if (text_starts_with(*argument, "--config="))
            set_path(&request, strchr(*argument, '=') + 1);
        else if (!request.command && find_command(*argument))
            request.command = find_command(*argument);
        else
            misuse(text_format("unexpected argument \"%s\"", *argument));
    }
    if (!request.command)
        misuse("say enable, disable or status");
    if (request.options.legacy_names && request.command != command_enable)
        misuse("--legacy-names goes with enable");
    if (request.options.dry_run && request.command == command_status)
        misuse("--dry-run goes with enable or disable");
    return request;
}

/* Otherwise a file or pipe would take a closed one's number. Writing to them still fails. */
static void occupy_standard_descriptors(void)
{
    int descriptor;
    do
        descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0)
        (void)close(descriptor);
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
    struct request request = read_arguments(arguments + (count > 0));

    occupy_standard_descriptors();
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
