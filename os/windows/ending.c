#include "os/windows/ending.h"

#include <signal.h>
#include <windows.h>

#include "os/process.h"

enum {
    STATUS_OF_ABORT = 3,
    REPORT_WITHOUT_HEAP = 1,
};

/* MinGW 10's <werapi.h> does not compile. */
HRESULT WINAPI WerSetFlags(DWORD flags);

static void (*_Atomic duties[DUTY_COUNT])(void);
/* Windows runs a handler on a thread of its own, so a lock does the work of a signal mask. */
static CRITICAL_SECTION hold;
static bool is_by_console;
static UINT usual_error_mode;

void ending_assign(enum duty duty, void (*undo)(void))
{
    duties[duty] = undo;
}

void os_hold_signals(void)
{
    EnterCriticalSection(&hold);
}

void os_release_signals(void)
{
    LeaveCriticalSection(&hold);
}

void os_exit_at_once(int status)
{
    os_hold_signals();
    for (size_t i = 0; i < DUTY_COUNT; i++) {
        void (*undo)(void) = duties[i];
        duties[i] = NULL;
        if (undo)
            undo();
    }
    for (;;)
        TerminateProcess(GetCurrentProcess(), status);
}

bool ending_is_by_console(void)
{
    return is_by_console;
}

/* Only a service hears of a logoff, which is then another user's. */
static BOOL WINAPI on_console_event(DWORD event)
{
    if (event == CTRL_LOGOFF_EVENT)
        return TRUE;
    os_hold_signals();
    is_by_console = true;
    os_exit_at_once((int)STATUS_CONTROL_C_EXIT);
}

/* Windows writes a dump only of an exception that gets past this filter. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash)
{
    os_exit_at_once((int)crash->ExceptionRecord->ExceptionCode);
}

static void on_abort(int number)
{
    (void)number;
    os_exit_at_once(STATUS_OF_ABORT);
}

void ending_allow_reports(bool allowed)
{
    SetErrorMode(usual_error_mode | (allowed ? 0 : SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX));
}

void ending_prepare(void)
{
    InitializeCriticalSection(&hold);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    SetUnhandledExceptionFilter(on_crash);
    /* Only abort() calls this handler, so it interrupts nothing. */
    void (*const abort_handler)(int) = on_abort;
    (void)signal(SIGABRT, abort_handler);
    usual_error_mode = GetErrorMode();
    ending_allow_reports(false);
    /* A corrupt heap or stack ends a process without any filter. */
    WerSetFlags(REPORT_WITHOUT_HEAP);
}

/* Windows has no signal for a closed pipe, and none that a thread must take itself. */
void os_survive_closed_pipes(void)
{
}

void os_start_worker(void)
{
}
