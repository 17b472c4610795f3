#include "os/posix/ending.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/posix/native.h"
#include "os/process.h"

static void (*_Atomic duties[DUTY_COUNT])(void);
static atomic_bool is_ending;
static sigset_t caught, usual_mask;
static struct rlimit usual_core_limit;

void ending_assign(enum duty duty, void (*undo)(void))
{
    duties[duty] = undo;
}

static _Noreturn void wait_for_the_end(void)
{
    for (;;)
        (void)pause();
}

void ending_give_way(void)
{
    if (is_ending)
        wait_for_the_end();
}

/* The caller has all signals blocked, so no handler can start this twice on one thread. */
static void do_duties(void)
{
    if (atomic_exchange(&is_ending, true))
        wait_for_the_end();
    for (size_t i = 0; i < DUTY_COUNT; i++) {
        void (*undo)(void) = duties[i];
        if (undo)
            undo();
    }
}

static void block_signals(sigset_t *previous)
{
    sigset_t all;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, previous);
}

void os_exit_at_once(int status)
{
    block_signals(NULL);
    do_duties();
    _exit(status);
}

/* The process dies of the same signal, so that its parent sees the true cause. */
static void on_fatal_signal(int number)
{
    sigset_t only;

    do_duties();
    native_forbid_dump();
    (void)signal(number, SIG_DFL);
    (void)sigemptyset(&only);
    (void)sigaddset(&only, number);
    (void)pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    (void)raise(number);
    /* The first process of a container is immune to its own signals. */
    _exit(128 + number);
}

static void on_harmless_signal(int number)
{
    (void)number;
}

/* A signal that was ignored at the start, as under nohup, stays ignored. */
static void catch_signal(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, current;

    (void)sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &current) == 0 &&
        (current.sa_handler == SIG_DFL || current.sa_handler == on_fatal_signal) &&
        sigaction(number, &action, NULL) == 0)
        (void)sigaddset(&caught, number);
}

static bool is_fatal(int number)
{
    static const int others[] = {
        SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifdef SIGINFO
        SIGINFO, SIGIO,
#endif
    };

    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        if (number == others[i])
            return false;
    return true;
}

void ending_prepare(void)
{
    (void)sigemptyset(&caught);
    for (int number = 1; number < NSIG; number++)
        if (is_fatal(number))
            catch_signal(number, number == SIGXFSZ ? on_harmless_signal : on_fatal_signal);
    (void)getrlimit(RLIMIT_CORE, &usual_core_limit);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, usual_core_limit.rlim_max});
}

void ending_cancel(void)
{
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&caught, number) == 1)
            (void)signal(number, SIG_DFL);
    (void)setrlimit(RLIMIT_CORE, &usual_core_limit);
}

void os_survive_closed_pipes(void)
{
    catch_signal(SIGPIPE, on_harmless_signal);
}

/* These signals go to the thread that causes them, so the first thread cannot take them instead. */
void os_start_worker(void)
{
    static const int own[] = {SIGPIPE, SIGTTIN, SIGTTOU, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    sigset_t set;

    (void)sigemptyset(&set);
    for (size_t i = 0; i < sizeof own / sizeof own[0]; i++)
        (void)sigaddset(&set, own[i]);
    (void)pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void os_hold_signals(void)
{
    block_signals(&usual_mask);
}

void os_release_signals(void)
{
    (void)pthread_sigmask(SIG_SETMASK, &usual_mask, NULL);
}
