#include "provider/threads.h"

#include <pthread.h>
#include <signal.h>

enum {
    MAX_THREADS = 64
};

struct call {
    task_function *task;
    void *argument;
};

static void *work(void *argument)
{
    const struct call *call = argument;
    call->task(call->argument, false);
    return NULL;
}

void run_on_threads(size_t threads, task_function *task, void *argument)
{
    struct call call = {task, argument};
    pthread_t workers[MAX_THREADS - 1];
    size_t started = 0;
    sigset_t all_signals, callers_signals;
    int callers_cancellation;

    /* The program's signal handlers stay on its own threads, and the workers' data stays alive. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &callers_cancellation);
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &callers_signals);
    while (started + 1 < threads && started + 1 < MAX_THREADS &&
           pthread_create(&workers[started], NULL, work, &call) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &callers_signals, NULL);

    task(argument, true);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    pthread_setcancelstate(callers_cancellation, NULL);
}
