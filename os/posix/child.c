#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/ending.h"
#include "os/posix/native.h"
#include "os/process.h"

enum {
    /* The child has two seconds to clean up. */
    GRACE_STEPS = 200,
    STEP_MS = 10,
};

static _Atomic pid_t child;

static void end_child(void)
{
    const pid_t process = child;

    if (process <= 0)
        return;
    (void)kill(process, SIGTERM);
    for (int step = 0; step < GRACE_STEPS; step++) {
        if (waitpid(process, NULL, WNOHANG) != 0)
            return;
        os_pause(STEP_MS);
    }
    (void)kill(process, SIGKILL);
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

/* A standard input that gave the secret becomes an empty one, since few programs expect none. */
static bool withhold(const char *secret_path)
{
    const int descriptor =
        strcmp(secret_path, "-") == 0 ? STDIN_FILENO : os_descriptor_named(secret_path);
    struct os_facts secret, input;
    int empty[2];

    if (descriptor < 0)
        return true;
    const bool is_input = os_look_at_file(descriptor, &secret) &&
                          os_look_at_file(STDIN_FILENO, &input) && os_is_same_file(&secret, &input);
    (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return !is_input || (open_pipe(empty) && dup2(empty[0], STDIN_FILENO) >= 0);
}

/* Returns in both processes, with fork's result in `child`. */
static void fork_child(void)
{
    ending_assign(END_CHILD, end_child);
    /* While SIGCHLD is ignored, the system throws a child's exit status away. */
    void (*usual_action)(int) = signal(SIGCHLD, SIG_DFL);
    os_hold_signals();
    child = fork();
    if (child == 0) {
        (void)signal(SIGCHLD, usual_action);
        ending_cancel();
        native_end_with_parent();
    }
    os_release_signals();
}

int os_child_start(char *const argv[], const char *secret_path)
{
    int output[2], verdict[2], error = 0;

    if (!open_pipe(output) || !open_pipe(verdict))
        return -1;
    fork_child();
    if (child == 0) {
        if ((!secret_path || withhold(secret_path)) && dup2(output[1], STDOUT_FILENO) >= 0)
            (void)execvp(argv[0], argv);
        error = errno;
        (void)os_write(verdict[1], &error, sizeof error);
        _exit(127);
    }
    error = child < 0 ? errno : 0;

    /* A successful exec closes the verdict's pipe, with nothing in it. */
    (void)close(output[1]);
    (void)close(verdict[1]);
    (void)os_read(verdict[0], &error, sizeof error);
    (void)close(verdict[0]);
    if (error)
        (void)close(output[0]);
    errno = error;
    return error ? -1 : output[0];
}

int os_child_call(int (*function)(void))
{
    int output[2];

    if (!open_pipe(output))
        return -1;
    fork_child();
    if (child == 0)
        _exit(close(output[0]) == 0 && dup2(output[1], STDOUT_FILENO) >= 0 ? function() : 127);
    (void)close(output[1]);
    if (child < 0)
        (void)close(output[0]);
    return child < 0 ? -1 : output[0];
}

bool os_child_wait(struct os_ending *ending)
{
    int status = 0;
    pid_t result;

    while ((result = waitpid(child, &status, 0)) < 0 && errno == EINTR)
        continue;
    /* A child that end_child() has stopped may well exit with 0, but it has not finished. */
    ending_give_way();
    child = 0;
    ending->by_signal = WIFSIGNALED(status);
    ending->number = ending->by_signal ? WTERMSIG(status) : WEXITSTATUS(status);
    return result > 0;
}
