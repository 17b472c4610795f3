/* Threads and locks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The fields are for os/ alone. They show only so that a lock needs no allocation. */
#ifdef _WIN32
typedef void *os_native_lock, *os_native_condition, *os_native_thread;
#define OS_LOCK_INIT                                                                               \
    {                                                                                              \
        NULL                                                                                       \
    }
#define OS_CONDITION_INIT                                                                          \
    {                                                                                              \
        NULL                                                                                       \
    }
#else
#include <pthread.h>
typedef pthread_mutex_t os_native_lock;
typedef pthread_cond_t os_native_condition;
typedef pthread_t os_native_thread;
// clang-format off
#define OS_LOCK_INIT {PTHREAD_MUTEX_INITIALIZER}
#define OS_CONDITION_INIT {PTHREAD_COND_INITIALIZER}
// clang-format on
#endif

struct os_lock {
    os_native_lock native;
};

struct os_condition {
    os_native_condition native;
};

struct os_thread {
    os_native_thread native;
    void (*task)(void *argument);
    void *argument;
};

void os_lock(struct os_lock *lock);
void os_unlock(struct os_lock *lock);
/* Before a lock's memory is freed. */
void os_lock_destroy(struct os_lock *lock);

/* Lets go of the lock while it waits. It may wake for no reason. */
void os_wait(struct os_condition *condition, struct os_lock *lock);
void os_wake_all(struct os_condition *condition);

/*
 * The thread has a small stack of its own size, whatever the process's limit, and takes no signals,
 * so a program's handlers stay on its own threads. `thread` must stay in place until it is joined.
 */
bool os_thread_start(struct os_thread *thread, void (*task)(void *argument), void *argument);
/* The caller cannot be cancelled while it waits, so the thread's data stays alive. */
void os_thread_join(struct os_thread *thread);
