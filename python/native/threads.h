/* Letting other threads run during long calls, and keeping them out of an object meanwhile. */
#pragma once

#include "python/native/errors.h"

enum {
    /* This is hashlib's limit. For less, taking the interpreter's lock back can cost more than the
     * work. */
    LARGE_INPUT = 2048
};

/*
 * No Python may be called until `resume_python` has the result. Nor may a fetch, which takes
 * OpenSSL's locks: another thread can fork meanwhile, and its child would wait for them for ever.
 */
static inline PyThreadState *leave_python_if(bool is_long)
{
    return is_long ? PyEval_SaveThread() : NULL;
}

static inline void resume_python(PyThreadState *thread)
{
    if (thread)
        PyEval_RestoreThread(thread);
}

static inline bool ensure_lock(PyThread_type_lock *lock)
{
    return *lock || (*lock = PyThread_allocate_lock()) || raise_no_memory();
}

/* The holder needs the interpreter's lock to finish, so the wait must be without it. */
static inline void take_lock(PyThread_type_lock lock)
{
    if (!lock || PyThread_acquire_lock(lock, NOWAIT_LOCK))
        return;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(lock, WAIT_LOCK);
    PyEval_RestoreThread(thread);
}

static inline void release_lock(PyThread_type_lock lock)
{
    if (lock)
        PyThread_release_lock(lock);
}
