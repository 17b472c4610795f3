#include "os/thread.h"

#include <process.h>
#include <windows.h>

enum {
    STACK_BYTES = 256 * 1024,
};

void os_lock(struct os_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)&lock->native);
}

void os_unlock(struct os_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->native);
}

void os_lock_destroy(struct os_lock *lock)
{
    (void)lock;
}

void os_wait(struct os_condition *condition, struct os_lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&condition->native, (SRWLOCK *)&lock->native,
                              INFINITE, 0);
}

void os_wake_all(struct os_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&condition->native);
}

static unsigned __stdcall run(void *argument)
{
    const struct os_thread *thread = argument;
    thread->task(thread->argument);
    return 0;
}

bool os_thread_start(struct os_thread *thread, void (*task)(void *argument), void *argument)
{
    thread->task = task;
    thread->argument = argument;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as an integer
    thread->native = (HANDLE)_beginthreadex(NULL, STACK_BYTES, run, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->native != NULL;
}

void os_thread_join(struct os_thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}
