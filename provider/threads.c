#include "provider/threads.h"

#include "impl/dit.h"
#include "os/thread.h"

enum {
    MAX_THREADS = 64
};

struct call {
    task_function *task;
    void *argument;
};

static void work(void *argument)
{
    HOLD_DIT();
    const struct call *call = argument;
    call->task(call->argument, false);
}

void run_on_threads(size_t threads, task_function *task, void *argument)
{
    struct call call = {task, argument};
    struct os_thread workers[MAX_THREADS - 1];
    size_t started = 0;

    while (started + 1 < threads && started + 1 < MAX_THREADS &&
           os_thread_start(&workers[started], work, &call))
        started++;
    task(argument, true);
    for (size_t i = 0; i < started; i++)
        os_thread_join(&workers[i]);
}
