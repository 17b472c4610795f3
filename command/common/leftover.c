#include "command/common/leftover.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static const char *_Atomic path;

void leftover_forget(void)
{
    path = NULL;
}

void leftover_remove(void)
{
    const char *current = path;
    if (current)
        unlink(current);
}

/* Then dies of the same signal, so that the caller sees the true cause. */
static void on_signal(int number)
{
    leftover_remove();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static bool ends_the_process(int number)
{
    static const int harmless[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    struct sigaction current;

    for (size_t i = 0; i < sizeof harmless / sizeof harmless[0]; i++)
        if (number == harmless[i])
            return false;
    /* What nohup ignores stays ignored. */
    return sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_DFL;
}

int leftover_create(char *template)
{
    struct sigaction action = {.sa_handler = on_signal};
    sigset_t previous;

    sigfillset(&action.sa_mask);
    sigprocmask(SIG_SETMASK, &action.sa_mask, &previous);
    for (int number = 1; number < NSIG; number++)
        if (ends_the_process(number))
            sigaction(number, &action, NULL);
    const int file = mkstemp(template), error = errno;
    if (file >= 0)
        path = template;
    sigprocmask(SIG_SETMASK, &previous, NULL);
    errno = error;
    return file;
}
