/*
 * via-socket COMMAND...
 *
 * Runs a command whose standard input is a non-blocking socket, as Node's children have. This
 * program's own input comes through it, a little late.
 */
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    OWN_FAILURE = 99,
};

int main(int argc, char **argv)
{
    int ends[2];

    if (argc < 2 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 ||
        fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
        return OWN_FAILURE;
    if (fork() == 0) {
        usleep(100000);
        if (dup2(ends[1], STDOUT_FILENO) >= 0)
            execlp("cat", "cat", (char *)NULL);
    } else if (dup2(ends[0], STDIN_FILENO) >= 0 && close(ends[1]) == 0) {
        execvp(argv[1], argv + 1);
    }
    return OWN_FAILURE;
}
