/*
 * on-terminal [ANSWER]... -- COMMAND...
 *
 * Runs a command on a terminal of its own, types an answer at each password prompt, and prints what
 * the terminal showed. The exit status is the command's. Harmless signals precede each answer.
 * An answer that ends in a control character, such as Ctrl-C, gets no line end. One that starts
 * with + does not wait for a prompt, but only until the answer before it has been read.
 */
#include <pty.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OWN_FAILURE = 99,
    PATIENCE_SECONDS = 120,
};

static void disturb(pid_t group)
{
    static const int harmless[] = {SIGCHLD, SIGCONT, SIGURG, SIGWINCH};

    for (size_t i = 0; i < sizeof harmless / sizeof harmless[0]; i++) {
        killpg(group, harmless[i]);
        /* Or the answer could end the read before the signal does. */
        usleep(20000);
    }
}

static void type(int terminal, const char *answer)
{
    const bool is_key = *answer && (unsigned char)answer[strlen(answer) - 1] < ' ';
    dprintf(terminal, "%s%s", answer, is_key ? "" : "\n");
}

int main(int argc, char **argv)
{
    static char screen[1 << 20];
    int separator = 1, terminal, status;

    while (separator < argc && strcmp(argv[separator], "--") != 0)
        separator++;
    const pid_t child = separator + 1 < argc ? forkpty(&terminal, NULL, NULL, NULL) : -1;
    if (child < 0)
        return OWN_FAILURE;
    if (child == 0) {
        (void)signal(SIGINT, SIG_DFL);
        (void)signal(SIGTSTP, SIG_DFL);
        execvp(argv[separator + 1], argv + separator + 1);
        _exit(OWN_FAILURE);
    }

    alarm(PATIENCE_SECONDS);
    size_t length = 0, answered = 0;
    int next = 1;
    for (ssize_t count;
         (count = read(terminal, screen + length, sizeof screen - 1 - length)) > 0;) {
        /* At once, so that a run that hangs leaves its screen. */
        (void)fwrite(screen + length, 1, (size_t)count, stdout);
        (void)fflush(stdout);
        length += (size_t)count;
        const char *prompt = strstr(screen + answered, "assword");
        const bool is_early = next < separator && *argv[next] == '+';
        if (is_early || (next < separator && prompt && strchr(prompt, ':'))) {
            disturb(child);
            type(terminal, argv[next++] + is_early);
            answered = length;
        }
    }
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                    : OWN_FAILURE;
}
