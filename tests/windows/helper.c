/*
 * helper ACTION [ARGUMENT]...: what the scripts need done or seen from within Windows.
 * A LINE is a whole command line, which is passed on as it is.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "os/process.h"
#include "os/windows/facts.h"
#include "os/windows/path.h"
#include "os/windows/text.h"

enum {
    OWN_FAILURE = 99,
    PATIENCE_MS = 120 * 1000,
    MAX_HANDLE = 4096,
};

static void require(bool succeeded)
{
    if (succeeded)
        return;
    (void)fprintf(stderr, "helper: Windows error %lu\n", GetLastError());
    exit(OWN_FAILURE);
}

static PROCESS_INFORMATION start(const char *line)
{
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    wchar_t *wide = to_wide(line);

    require(CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process));
    free(wide);
    return process;
}

static int wait_for(HANDLE process)
{
    DWORD status = OWN_FAILURE;

    require(WaitForSingleObject(process, PATIENCE_MS) == WAIT_OBJECT_0 &&
            GetExitCodeProcess(process, &status));
    return (int)status;
}

static int print_arguments(char **arguments)
{
    for (; *arguments; arguments++)
        printf("<%s>\n", *arguments);
    return 0;
}

/* exit STATUS */
static int write_and_exit(char **arguments)
{
    printf("half of it\n");
    return (int)strtol(arguments[0], NULL, 0);
}

static int copy_input(char **arguments)
{
    (void)arguments;
    for (int byte; (byte = getchar()) != EOF;)
        putchar(byte);
    return 0;
}

/* variable NAME */
static int print_variable(char **arguments)
{
    printf("%s\n", GetEnvironmentVariableA(arguments[0], NULL, 0) ? "set" : "unset");
    return 0;
}

/* hold FILE LINE: runs the line while the file is open, as in an editor. */
static int run_holding(char **arguments)
{
    require(CreateFileA(arguments[0], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0,
                        NULL) != INVALID_HANDLE_VALUE);
    return wait_for(start(arguments[1]).hProcess);
}

/* edit FILE LINE: runs the line while the file is open for writing, as a live database is. */
static int run_editing(char **arguments)
{
    require(open_path(arguments[0], GENERIC_WRITE, 0));
    return wait_for(start(arguments[1]).hProcess);
}

/* path FOLDERS LINE: runs the line with that text put before PATH. */
static int run_with_path(char **arguments)
{
    char both[4096];
    const int length = snprintf(both, sizeof both, "%s%s", arguments[0], getenv("PATH"));

    require(length < (int)sizeof both && SetEnvironmentVariableA("PATH", both));
    return wait_for(start(arguments[1]).hProcess);
}

/* bait FILE LINE: runs the line with an inheritable handle to the file. */
static int run_with_bait(char **arguments)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

    require(CreateFileA(arguments[0], GENERIC_READ, FILE_SHARE_READ, &inherited, OPEN_EXISTING, 0,
                        NULL) != INVALID_HANDLE_VALUE);
    return wait_for(start(arguments[1]).hProcess);
}

/* handles FILE: counts the handles to it that this process was given. */
static int count_handles(char **arguments)
{
    struct os_facts file, facts;
    int count = 0;

    require(os_look_at_path(arguments[0], &file));
    for (ULONG number = 0; number < MAX_HANDLE; number += 4)
        count += look_at_handle(ULongToHandle(number), &facts) && os_is_same_file(&facts, &file);
    printf("%d\n", count);
    return 0;
}

static BOOL WINAPI survive(DWORD event)
{
    (void)event;
    return TRUE;
}

/* linger FILE: writes its process's number there, and stays, even after Ctrl-C. */
static int linger(char **arguments)
{
    FILE *file = fopen("lingering", "w");

    require(file && fprintf(file, "%lu", GetCurrentProcessId()) > 0 && fclose(file) == 0 &&
            MoveFileA("lingering", arguments[0]));
    require(SetConsoleCtrlHandler(survive, TRUE) && fputs("lingering\n", stderr) >= 0 &&
            fflush(stderr) == 0);
    Sleep(2 * PATIENCE_MS);
    return 0;
}

static int run(char **arguments)
{
    return wait_for(start(arguments[0]).hProcess);
}

/* Starts the line with a pipe's end for one stream, and closes that end here. */
static HANDLE start_on(const char *line, DWORD stream, HANDLE end)
{
    HANDLE usual = GetStdHandle(stream);

    require(SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            SetStdHandle(stream, end));
    HANDLE process = start(line).hProcess;
    require(SetStdHandle(stream, usual) && CloseHandle(end));
    return process;
}

/* pipe LINE LINE: Wine's cmd.exe would run one after the other, with a file between them. */
static int run_pipeline(char **arguments)
{
    HANDLE reader, writer;

    require(CreatePipe(&reader, &writer, NULL, 0));
    HANDLE first = start_on(arguments[0], STD_OUTPUT_HANDLE, writer);
    HANDLE second = start_on(arguments[1], STD_INPUT_HANDLE, reader);
    return wait_for(first) | wait_for(second);
}

/* kill FILE LINE: kills the line's process, and waits for the one that lingers to end too. */
static int run_and_kill(char **arguments)
{
    HANDLE process = start(arguments[1]).hProcess;
    char number[16];
    FILE *file;

    while (!(file = fopen(arguments[0], "r")))
        require(WaitForSingleObject(process, 20) == WAIT_TIMEOUT);
    require(fgets(number, sizeof number, file));
    HANDLE lingering = OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE,
                                   strtoul(number, NULL, 10));
    require(lingering && TerminateProcess(process, 1));
    (void)wait_for(lingering);
    return 0;
}

/* type KEYS LINE: for keys such as Ctrl-Z, which Wine does not take from a terminal. */
static int type_and_run(char **arguments)
{
    wchar_t *keys = to_wide(arguments[0]);

    for (const wchar_t *key = keys; *key; key++) {
        const INPUT_RECORD press = {
            KEY_EVENT, .Event.KeyEvent = {.bKeyDown = TRUE,
                                          .wRepeatCount = 1,
                                          .wVirtualKeyCode = *key == L'\r' ? VK_RETURN : 0,
                                          .uChar.UnicodeChar = *key}};
        require(WriteConsoleInputW(GetStdHandle(STD_INPUT_HANDLE), &press, 1, &(DWORD){0}));
    }
    free(keys);
    return run(arguments + 1);
}

/* shell LINE: survives Ctrl-C, and says how the line ended and left the console. */
static int act_as_shell(char **arguments)
{
    HANDLE keyboard = open_path("CONIN$", GENERIC_READ | GENERIC_WRITE, 0);
    DWORD before, after;

    /* Wine takes the terminal over only when a program first looks for a key. */
    require(PeekConsoleInputW(keyboard, &(INPUT_RECORD){0}, 1, &before));
    require(SetConsoleCtrlHandler(survive, TRUE) && GetConsoleMode(keyboard, &before));
    const int status = run(arguments);
    require(GetConsoleMode(keyboard, &after));
    FILE *report = fopen("ending", "wb");
    require(report &&
            fprintf(report, "%x %s\n", status, before == after ? "restored" : "changed") &&
            fclose(report) == 0);
    return 0;
}

/* serve PIPE LINE: runs the line, and copies standard input to the named pipe that it opens. */
static int serve_pipe(char **arguments)
{
    HANDLE pipe = CreateNamedPipeA(arguments[0], PIPE_ACCESS_OUTBOUND, 0, 1, 0, 0, 0, NULL);
    char buffer[4096];
    DWORD count;

    require(pipe != INVALID_HANDLE_VALUE);
    HANDLE process = start(arguments[1]).hProcess;
    require(ConnectNamedPipe(pipe, NULL) || GetLastError() == ERROR_PIPE_CONNECTED);
    while ((count = fread(buffer, 1, sizeof buffer, stdin)) > 0)
        require(WriteFile(pipe, buffer, count, &count, NULL));
    FlushFileBuffers(pipe);
    CloseHandle(pipe);
    return wait_for(process);
}

/* window PIPE LINE: runs the line with a named pipe for its output, as Git Bash's window does. */
static int run_in_window(char **arguments)
{
    HANDLE pipe = CreateNamedPipeA(arguments[0], PIPE_ACCESS_INBOUND, 0, 1, 4096, 4096, 0, NULL),
           end = CreateFileA(arguments[0], GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);

    require(pipe != INVALID_HANDLE_VALUE && end != INVALID_HANDLE_VALUE);
    return wait_for(start_on(arguments[1], STD_OUTPUT_HANDLE, end));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*act)(char **arguments);
    } actions[] = {
        {"arguments", print_arguments}, {"bait", run_with_bait},
        {"copy", copy_input},           {"edit", run_editing},
        {"path", run_with_path},        {"exit", write_and_exit},
        {"handles", count_handles},     {"hold", run_holding},
        {"kill", run_and_kill},         {"linger", linger},
        {"pipe", run_pipeline},         {"run", run},
        {"serve", serve_pipe},          {"shell", act_as_shell},
        {"type", type_and_run},         {"variable", print_variable},
        {"window", run_in_window},
    };

    require(os_start_command(&argc, &argv) && argc > 1);
    for (size_t i = 0; i < ARRAYSIZE(actions); i++)
        if (strcmp(argv[1], actions[i].name) == 0)
            return actions[i].act(argv + 2);
    return OWN_FAILURE;
}
