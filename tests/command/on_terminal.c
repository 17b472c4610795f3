/*
 * on-terminal [ANSWER]... -- COMMAND...
 *
 * Runs a command on a terminal of its own, types an answer at each password prompt, and prints what
 * the terminal showed. The exit status is the command's. Harmless signals precede each answer.
 */
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OWN_FAILURE = 99,
    PATIENCE_SECONDS = 120,
};

/* libcrypto prints its prompt, and only then turns off the echo. */
static void wait_for_silence(int terminal)
{
    struct termios settings;
    while (tcgetattr(terminal, &settings) == 0 && (settings.c_lflag & ECHO))
        usleep(1000);
}

static void disturb(pid_t group)
{
    static const int harmless[] = {SIGCHLD, SIGCONT, SIGURG, SIGWINCH};

    for (size_t i = 0; i < sizeof harmless / sizeof harmless[0]; i++) {
        killpg(group, harmless[i]);
        /* Or the answer could end the read before the signal does. */
        usleep(20000);
    }
}

int main(int argc, char **argv)
{
    static char screen[1 << 16];
    int separator = 1, terminal, status;

    while (separator < argc && strcmp(argv[separator], "--") != 0)
        separator++;
    const pid_t child = separator + 1 < argc ? forkpty(&terminal, NULL, NULL, NULL) : -1;
    if (child < 0)
        return OWN_FAILURE;
    if (child == 0) {
        (void)signal(SIGINT, SIG_DFL);
        execvp(argv[separator + 1], argv + separator + 1);
        _exit(OWN_FAILURE);
    }

    alarm(PATIENCE_SECONDS);
    size_t length = 0, answered = 0;
    int next = 1;
    for (ssize_t count;
         (count = read(terminal, screen + length, sizeof screen - 1 - length)) > 0;) {
        length += (size_t)count;
        const char *prompt = strstr(screen + answered, "assword");
        if (next < separator && prompt && strchr(prompt, ':')) {
            wait_for_silence(terminal);
            disturb(child);
            dprintf(terminal, "%s\n", argv[next++]);
            answered = length;
        }
    }
    (void)fwrite(screen, 1, length, stdout);
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                    : OWN_FAILURE;
}
