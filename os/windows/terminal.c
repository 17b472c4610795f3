#include "os/terminal.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "os/process.h"
#include "os/windows/console.h"
#include "os/windows/descriptor.h"
#include "os/windows/ending.h"
#include "os/windows/path.h"

enum {
    TICK_MS = 50,
    QUIET_TICKS = 2000 / TICK_MS,
};

static HANDLE keyboard, turn;
static int screen = -1;
static DWORD usual_mode;

static HANDLE open_keyboard(void)
{
    return open_path("CONIN$", GENERIC_READ | GENERIC_WRITE, 0);
}

/*
 * Without ConPTY, the window of Git Bash, MSYS2 or Cygwin is no console. It gives a program pipes
 * with names such as \msys-1888ae32e00d56aa-pty0-to-master.
 */
static bool is_mintty(int file)
{
    union {
        FILE_NAME_INFO info;
        wchar_t units[MAX_PATH];
    } pipe = {.units = {0}};
    const wchar_t *name = pipe.units + offsetof(FILE_NAME_INFO, FileName) / sizeof(wchar_t);

    return GetFileType(handle_of(file)) == FILE_TYPE_PIPE &&
           GetFileInformationByHandleEx(handle_of(file), FileNameInfo, &pipe,
                                        sizeof pipe - sizeof(wchar_t)) &&
           (wcsstr(name, L"\\msys-") == name || wcsstr(name, L"\\cygwin-") == name) &&
           wcsstr(name, L"-pty");
}

bool os_is_terminal(int file)
{
    return is_console(handle_of(file)) || is_mintty(file);
}

const char *os_obstacle_to_asking(void)
{
    /* A program in such a window has a hidden console, where the prompt would wait unseen. */
    for (int stream = OS_STANDARD_INPUT; stream <= OS_STANDARD_ERROR; stream++)
        if (is_mintty(stream))
            return "this window is no console, and would show the password unless you put winpty "
                   "before the command";

    HANDLE handle = open_keyboard();
    const bool has_console = handle && is_console(handle);
    if (handle)
        CloseHandle(handle);
    return has_console ? NULL : "there is no terminal to ask for a password on";
}

void os_let_upstream_ask(int pipe)
{
    HANDLE handle = open_keyboard();
    DWORD waiting, mode;

    if (!handle)
        return;
    for (int quiet = 0; quiet < QUIET_TICKS; os_pause(TICK_MS)) {
        if (!PeekNamedPipe(handle_of(pipe), NULL, 0, NULL, &waiting, NULL) || waiting > 0 ||
            !GetConsoleMode(handle, &mode))
            break;
        quiet = mode & ENABLE_ECHO_INPUT ? quiet + 1 : 0;
    }
    CloseHandle(handle);
}

/* Each console has a window, if only a hidden one. The mutex is free again when its holder ends. */
static void wait_for_turn(void)
{
    char name[64];

    (void)snprintf(name, sizeof name, "Local\\seine-prompt-%p", (void *)GetConsoleWindow());
    turn = CreateMutexA(NULL, FALSE, name);
    if (turn)
        WaitForSingleObject(turn, INFINITE);
}

/* Half a password must not go to the shell. */
static void break_off(void)
{
    FlushConsoleInputBuffer(keyboard);
    SetConsoleMode(keyboard, usual_mode);
}

static bool silence(void)
{
    keyboard = open_keyboard();
    screen = os_open_to_write("CON");
    if (!keyboard || screen < 0)
        return false;
    wait_for_turn();
    if (!GetConsoleMode(keyboard, &usual_mode))
        return false;

    os_hold_signals();
    ending_assign(RESTORE_TERMINAL, break_off);
    const DWORD unwanted = ENABLE_ECHO_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT;
    const bool is_silent = SetConsoleMode(keyboard, (usual_mode & ~unwanted) | ENABLE_LINE_INPUT |
                                                        ENABLE_PROCESSED_INPUT);
    os_release_signals();
    return is_silent;
}

static ptrdiff_t read_answer(char *line, size_t size)
{
    size_t length = 0;
    ptrdiff_t count;

    while ((count = console_read(keyboard, line + length, 1)) > 0 && line[length] != '\n')
        length += line[length] != '\r' && length < size - 1;
    line[length] = '\0';
    return count > 0 ? (ptrdiff_t)length : -1;
}

ptrdiff_t os_ask(const char *prompt, char *line, size_t size)
{
    if ((!keyboard && !silence()) || !os_write(screen, prompt, strlen(prompt)))
        return -1;
    const ptrdiff_t length = read_answer(line, size);
    (void)os_write(screen, "\r\n", 2);
    return length;
}

void os_stop_asking(void)
{
    if (!keyboard)
        return;
    os_hold_signals();
    SetConsoleMode(keyboard, usual_mode);
    ending_assign(RESTORE_TERMINAL, NULL);
    os_release_signals();
    if (turn) {
        ReleaseMutex(turn);
        CloseHandle(turn);
    }
    CloseHandle(keyboard);
    (void)os_close(screen);
    keyboard = turn = NULL;
}
