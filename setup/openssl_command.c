#include "setup/openssl_command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "setup/text.h"

enum {
    SECONDS_ALLOWED = 60,
    CANNOT_RUN = 127
};

__attribute__((noreturn)) static void become_openssl(const char *config_path,
                                                     const char *const arguments[], int output)
{
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const char *program = access(SEINE_OPENSSL, X_OK) == 0 ? SEINE_OPENSSL : "openssl";

    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && setenv("OPENSSL_CONF", config_path, 1) == 0) {
        /* Another provider may wait for a device or a PIN. */
        (void)alarm(SECONDS_ALLOWED);
        (void)execvp(program, (char *const *)arguments);
    }
    perror("cannot run the openssl command");
    _exit(CANNOT_RUN);
}

static struct outcome failure(const char *const arguments[], const char *output)
{
    const char *command = arguments[0];
    size_t length = strlen(output);

    while (*++arguments)
        command = text_format("%s %s", command, *arguments);
    if (length > 0 && output[length - 1] == '\n')
        length--;
    return (struct outcome){"", text_format("\"%s\" fails:\n%.*s", command, (int)length, output)};
}

struct outcome openssl_run(const char *config_path, const char *const arguments[])
{
    int ends[2], status = 0;
    size_t length;

    /* If the caller ignored this signal, there would be no exit status to collect. */
    (void)signal(SIGCHLD, SIG_DFL);
    const pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0)
        return failure(arguments, strerror(errno));
    if (child == 0)
        become_openssl(config_path, arguments, ends[1]);

    (void)close(ends[1]);
    const char *output = text_read(ends[0], &length);
    (void)close(ends[0]);
    if (waitpid(child, &status, 0) < 0 || !output)
        return failure(arguments, strerror(errno));
    if (WIFSIGNALED(status))
        return failure(arguments, strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 ? (struct outcome){output, NULL} : failure(arguments, output);
}
