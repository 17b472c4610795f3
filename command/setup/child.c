#include "command/setup/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/setup/refuse.h"
#include "command/setup/text.h"
#include "os/posix/native.h"

enum {
    SECONDS_ALLOWED = 60
};

__attribute__((noreturn)) static void become_child(const char *config_path, int (*function)(void),
                                                   int output)
{
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);

    if (input < 0 || dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
        dup2(output, STDERR_FILENO) < 0 || close(output) != 0 ||
        setenv("OPENSSL_CONF", config_path, 1) != 0)
        _exit(EXIT_FAILURE);
    /* Another provider may wait for a device or a PIN. */
    (void)alarm(SECONDS_ALLOWED);
    (void)signal(SIGTERM, SIG_DFL);
    native_end_with_parent();
    _exit(function());
}

struct child_result child_run(const char *config_path, int (*function)(void))
{
    int ends[2], status = 0;
    size_t length;

    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        refuse("cannot start a trial: %s", strerror(errno));
    if (child == 0) {
        (void)close(ends[0]);
        become_child(config_path, function, ends[1]);
    }

    (void)close(ends[1]);
    const char *output = text_read(ends[0], &length);
    (void)close(ends[0]);
    if (!output || waitpid(child, &status, 0) < 0)
        refuse("cannot read a trial's result: %s", strerror(errno));
    if (WIFSIGNALED(status))
        return (struct child_result){output, strsignal(WTERMSIG(status)), -1};

    const int exit_status = WEXITSTATUS(status);
    return (struct child_result){
        output, exit_status ? text_format("exit status %d", exit_status) : NULL, exit_status};
}
