#include "os/thread.h"

#include <signal.h>

enum {
    /* The default follows `ulimit -s`: 8 MiB each fills a small address space, and 64 KiB is too
     * little. A host's thread-local variables come out of this size too. */
    STACK_BYTES = 256 * 1024,
};

void os_lock(struct os_lock *lock)
{
    pthread_mutex_lock(&lock->native);
}

void os_unlock(struct os_lock *lock)
{
    pthread_mutex_unlock(&lock->native);
}

void os_lock_destroy(struct os_lock *lock)
{
    pthread_mutex_destroy(&lock->native);
}

void os_wait(struct os_condition *condition, struct os_lock *lock)
{
    pthread_cond_wait(&condition->native, &lock->native);
}

void os_wake_all(struct os_condition *condition)
{
    pthread_cond_broadcast(&condition->native);
}

static void *run(void *argument)
{
    const struct os_thread *thread = argument;
    thread->task(thread->argument);
    return NULL;
}

bool os_thread_start(struct os_thread *thread, void (*task)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    sigset_t all_signals, callers_signals;

    thread->task = task;
    thread->argument = argument;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &callers_signals);
    const bool started = pthread_create(&thread->native, &attributes, run, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &callers_signals, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void os_thread_join(struct os_thread *thread)
{
    int callers_cancellation;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &callers_cancellation);
    pthread_join(thread->native, NULL);
    pthread_setcancelstate(callers_cancellation, NULL);
}
