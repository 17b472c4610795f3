#include "os/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/ending.h"
#include "os/posix/native.h"
#include "os/process.h"

/* Time is counted in ticks, so that what passes while the job is stopped does not count. */
enum {
    TICK_MS = 50,
    QUIET_TICKS = 2000 / TICK_MS,
    /* Echo that is off this long with nobody reading is the terminal's habit, as in Emacs. */
    DESERTED_TICKS = 10000 / TICK_MS,
};

static int terminal = -1;
static struct termios usual, silent;
static volatile sig_atomic_t is_silenced, is_told_to_stop;
static struct sigaction usual_stop_action;

bool os_is_terminal(int file)
{
    return isatty(file);
}

static int open_terminal(void)
{
    return open("/dev/tty", O_RDWR | O_CLOEXEC);
}

const char *os_obstacle_to_asking(void)
{
    const int file = open_terminal();
    return file >= 0 && close(file) == 0 ? NULL : "there is no terminal to ask for a password on";
}

/* Like any change to the terminal, tcdrain stops a job that is in the background. */
static bool wait_for_foreground(int file)
{
    while (tcdrain(file) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

void os_let_upstream_ask(int pipe)
{
    const int file = open_terminal();
    struct termios modes;

    for (int quiet = 0, deserted = 0; quiet < QUIET_TICKS && deserted < DESERTED_TICKS;) {
        if (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, TICK_MS) > 0 ||
            !wait_for_foreground(file) || tcgetattr(file, &modes) != 0)
            break;
        const bool echoes = modes.c_lflag & ECHO;
        quiet = echoes ? quiet + 1 : 0;
        const bool is_deserted =
            !echoes && (modes.c_lflag & ICANON) && native_terminal_readers() == NO_READER;
        deserted = is_deserted ? deserted + 1 : 0;
    }
    if (file >= 0)
        (void)close(file);
}

/*
 * /dev/tty is one file for all terminals, and job control already keeps other jobs away. So a job's
 * commands take turns by locking the byte that has the job's number.
 */
static struct flock turn(short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = getpgrp(), .l_len = 1};
}

/* Any user can lock /dev/tty, so only a lock from this job is waited for. */
static void wait_for_turn(void)
{
    for (;;) {
        struct flock lock = turn(F_WRLCK);
        if (fcntl(terminal, F_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES) ||
            fcntl(terminal, F_GETLK, &lock) != 0)
            return;
        if (lock.l_type == F_UNLCK)
            continue;
        const pid_t job = lock.l_pid > 0 ? getpgid(lock.l_pid) : 0;
        if (job >= 0 && job != getpgrp())
            return;
        os_pause(TICK_MS);
    }
}

/* A shell that took the terminal when the job stopped has set modes of its own. */
static bool has_silent_modes(void)
{
    const tcflag_t telling = ECHO | ICANON;
    struct termios modes;

    return tcgetattr(terminal, &modes) != 0 ||
           (modes.c_lflag & telling) == (silent.c_lflag & telling);
}

static void restore_modes(int when)
{
    if (is_silenced && has_silent_modes())
        (void)tcsetattr(terminal, when, &usual);
    is_silenced = false;
}

/* Half a password must not go to the shell. */
static void break_off(void)
{
    restore_modes(TCSAFLUSH);
}

static void on_stop_signal(int number)
{
    (void)number;
    is_told_to_stop = true;
}

/* A program downstream, such as sudo, may be asking already. This also notes the usual modes. */
static bool wait_for_other_prompt(void)
{
    while (wait_for_foreground(terminal) && tcgetattr(terminal, &usual) == 0) {
        if ((usual.c_lflag & ECHO) || native_terminal_readers() != SOME_READER)
            return true;
        os_pause(TICK_MS);
    }
    return false;
}

static bool silence(void)
{
    if (!wait_for_foreground(terminal))
        return false;
    wait_for_turn();
    if (!wait_for_other_prompt())
        return false;
    silent = usual;
    silent.c_lflag = (silent.c_lflag & ~(tcflag_t)(ECHO | ECHONL)) | ICANON | ISIG;
    silent.c_iflag |= ICRNL;

    ending_assign(RESTORE_TERMINAL, break_off);
    os_hold_signals();
    (void)sigaction(SIGTSTP, NULL, &usual_stop_action);
    if (usual_stop_action.sa_handler != SIG_IGN)
        (void)sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_stop_signal}, NULL);
    /* What a script has typed ahead is kept. */
    is_silenced = tcsetattr(terminal, TCSANOW, &silent) == 0;
    os_release_signals();
    return is_silenced;
}

/* Carries out a Ctrl-Z, once the terminal is fit for others again. */
static void let_go(int when)
{
    struct flock lock = turn(F_UNLCK);

    os_hold_signals();
    restore_modes(when);
    (void)fcntl(terminal, F_SETLK, &lock);
    (void)sigaction(SIGTSTP, &usual_stop_action, NULL);
    if (is_told_to_stop)
        (void)raise(SIGTSTP);
    is_told_to_stop = false;
    os_release_signals();
}

/* macOS cannot poll a terminal. */
static bool has_input(void)
{
    fd_set files;

    if (terminal >= FD_SETSIZE)
        return true;
    FD_ZERO(&files);
    FD_SET(terminal, &files);
    return select(terminal + 1, &files, NULL, NULL, &(struct timeval){0, TICK_MS * 1000}) > 0;
}

enum answer {
    ANSWERED,
    UNANSWERED,
    INTERRUPTED,
};

static enum answer read_answer(char *line, size_t size, size_t *length)
{
    for (*length = 0;;) {
        const bool is_ready = has_input();
        if (is_told_to_stop || (!is_ready && !has_silent_modes()))
            return INTERRUPTED;
        if (!is_ready)
            continue;
        const ssize_t count = read(terminal, line + *length, 1);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return count == 0 && *length > 0 ? ANSWERED : UNANSWERED;
        if (line[*length] == '\n')
            return ANSWERED;
        *length += *length < size - 1;
    }
}

ptrdiff_t os_ask(const char *prompt, char *line, size_t size)
{
    if (terminal < 0 && (terminal = open_terminal()) < 0)
        return -1;
    for (;;) {
        size_t length;
        if ((!is_silenced && !silence()) || !os_write(terminal, prompt, strlen(prompt)))
            return -1;
        const enum answer answer = read_answer(line, size, &length);
        line[length] = '\0';
        (void)os_write(terminal, "\n", 1);
        if (answer != INTERRUPTED)
            return answer == ANSWERED ? (ptrdiff_t)length : -1;
        let_go(TCSAFLUSH);
    }
}

void os_stop_asking(void)
{
    if (terminal < 0)
        return;
    let_go(TCSANOW);
    (void)close(terminal);
    terminal = -1;
}
