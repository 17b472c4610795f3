#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "command/commands.h"
#include "command/common/library.h"
#include "command/common/options.h"
#include "command/common/report.h"

static const char help[] =
    "Usage: seine encrypt [OPTION]... [FILE]\n"
    "       seine decrypt [OPTION]... [FILE]\n"
    "       seine sum [OPTION]... [FILE]...\n"
    "       seine raw encrypt|decrypt CIPHER [OPTION]... [FILE]\n"
    "       seine list\n"
    "\n"
    "  encrypt, decrypt  protect a file with a password or a key file, and detect any change\n"
    "  sum               print or check Skein checksums; also installed as skeinsum\n"
    "  raw               use a cipher with a bare key, for other programs' data\n"
    "  list              show the algorithms, their sizes and the kernels in use\n"
    "\n"
    "Examples:\n"
    "  tar c photos | seine encrypt -o photos.seine\n"
    "  seine decrypt photos.seine | tar x\n"
    "  seine sum --tree disk.img\n"
    "\n"
    "'seine COMMAND --help' and 'man seine' say more. 'seine --version' shows the version.\n";

static const struct command {
    const char *word, *typed;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"encrypt", "seine encrypt", encrypt_command},
    {"decrypt", "seine decrypt", decrypt_command},
    {"sum", "seine sum", sum_command},
    {"raw", "seine raw", raw_command},
    {"list", "seine list", list_command},
};

static const struct command *find_command(const char *word)
{
    if (!word)
        refuse_usage("name a command: encrypt, decrypt, sum, raw or list");
    if (strcmp(word, "--help") == 0)
        print_and_exit(help);
    if (strcmp(word, "--version") == 0)
        print_version_and_exit();
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].word) == 0)
            return &commands[i];
    refuse_usage("there is no command %s; use encrypt, decrypt, sum, raw or list", quoted(word));
}

/*
 * A file that took the number of a closed stream would be read as the input, or get the messages.
 * With O_PATH, reads and writes still fail as on a closed one.
 */
static void fill_closed_streams(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0 && open("/", O_PATH) < 0)
            fail(NULL, "a standard stream is closed: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    static const struct command skeinsum = {NULL, "skeinsum", sum_command};
    const struct command *command = &skeinsum;

    fill_closed_streams();
    /* Each message is then one write, which other processes' output cannot split. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    /* A file size limit is then reported like a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);

    if (argc == 0 || strcmp(basename(argv[0]), skeinsum.typed) != 0) {
        command = find_command(argc > 1 ? argv[1] : NULL);
        argc--;
        argv++;
    }
    report_start(command->typed, command->run == sum_command);
    library_open();
    const int status = command->run(argc, argv);
    close_standard_output();
    library_close();
    return status;
}
