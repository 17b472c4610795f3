#include "os/child.h"

#include <stdlib.h>
#include <string.h>

#include "os/process.h"
#include "os/windows/command_line.h"
#include "os/windows/descriptor.h"
#include "os/windows/ending.h"
#include "os/windows/error.h"
#include "os/windows/path.h"

enum {
    STREAMS = 3,
    PIPE_BYTES = 1024 * 1024,
    GRACE_MS = 2000,
    HANDLER_START_MS = 100,
};

static HANDLE child, job;

/* Windows has no way to ask one program to end. After Ctrl-C, the child has been asked already. */
static void end_child(void)
{
    if (ending_is_by_console())
        WaitForSingleObject(child, GRACE_MS);
    TerminateJobObject(job, EXIT_FAILURE);
}

/* The job closes with this process, even if that is killed. */
static bool set_job_to_end_with_us(bool ends)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_BREAKAWAY_OK | (ends ? JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE : 0),
    };
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

/* A stream that is withheld or closed becomes an empty one, since few programs expect none. */
static HANDLE copy_for_child(HANDLE stream)
{
    HANDLE self = GetCurrentProcess(), nothing = NULL, copy = NULL;

    if (!stream || GetFileType(stream) == FILE_TYPE_UNKNOWN)
        stream = nothing = open_path("NUL", GENERIC_READ | GENERIC_WRITE, 0);
    if (stream)
        succeeded(DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS));
    if (nothing)
        CloseHandle(nothing);
    return copy;
}

/* The child waits until it is in the job, so that all that it starts is there too. */
static bool start_in_job(const wchar_t *program, wchar_t *line, STARTUPINFOEXW *startup)
{
    PROCESS_INFORMATION process;

    if (!succeeded((job = CreateJobObjectW(NULL, NULL)) && set_job_to_end_with_us(true)))
        return false;
    ending_allow_reports(true);
    const bool exists = succeeded(CreateProcessW(program, line, NULL, NULL, TRUE,
                                                 CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT,
                                                 NULL, NULL, &startup->StartupInfo, &process));
    ending_allow_reports(false);
    if (!exists)
        return false;
    child = process.hProcess;
    ending_assign(END_CHILD, end_child);
    const bool runs = succeeded(AssignProcessToJobObject(job, child) &&
                                ResumeThread(process.hThread) != (DWORD)-1);
    if (!runs)
        TerminateProcess(child, EXIT_FAILURE);
    CloseHandle(process.hThread);
    return runs;
}

/* The child inherits these handles and no others. */
static bool start_with(const wchar_t *program, wchar_t *line, HANDLE streams[STREAMS])
{
    SIZE_T size = 0;

    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[OS_STANDARD_INPUT],
                        .hStdOutput = streams[OS_STANDARD_OUTPUT],
                        .hStdError = streams[OS_STANDARD_ERROR]},
        .lpAttributeList = malloc(size),
    };
    LPPROC_THREAD_ATTRIBUTE_LIST list = startup.lpAttributeList;
    bool runs = false;

    if (list && succeeded(InitializeProcThreadAttributeList(list, 1, 0, &size))) {
        os_hold_signals();
        runs = succeeded(UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                   (void *)streams, STREAMS * sizeof *streams, NULL,
                                                   NULL)) &&
               start_in_job(program, line, &startup);
        os_release_signals();
        DeleteProcThreadAttributeList(list);
    }
    free(list);
    return runs;
}

static int start_on_pipe(const wchar_t *program, wchar_t *line, bool withholds_input)
{
    HANDLE reader, writer;

    if (!succeeded(CreatePipe(&reader, &writer, NULL, PIPE_BYTES)))
        return -1;
    HANDLE streams[STREAMS] = {
        copy_for_child(withholds_input ? NULL : handle_of(OS_STANDARD_INPUT)),
        copy_for_child(writer),
        copy_for_child(handle_of(OS_STANDARD_ERROR)),
    };
    const bool runs = streams[0] && streams[1] && streams[2] && start_with(program, line, streams);
    for (size_t i = 0; i < STREAMS; i++)
        if (streams[i])
            CloseHandle(streams[i]);
    CloseHandle(writer);
    if (!runs)
        CloseHandle(reader);
    return runs ? descriptor_for(reader) : -1;
}

int os_child_start(char *const argv[], const char *secret_path)
{
    wchar_t *program = find_program(argv[0]), *line = program ? command_line_for(argv) : NULL;
    const int pipe =
        line ? start_on_pipe(program, line, secret_path && strcmp(secret_path, "-") == 0) : -1;

    free(line);
    free(program);
    return pipe;
}

bool os_child_wait(struct os_ending *ending)
{
    DWORD status;

    if (!succeeded(WaitForSingleObject(child, INFINITE) == WAIT_OBJECT_0 &&
                   GetExitCodeProcess(child, &status)))
        return false;
    /*
     * A child that Ctrl-C has stopped may well exit with 0, before this process's handler has its
     * thread. Once that has started, os_hold_signals() never returns.
     */
    os_pause(HANDLER_START_MS);
    os_hold_signals();
    /* What a finished child leaves running, such as gpg's agent, is meant to stay. */
    ending_assign(END_CHILD, NULL);
    set_job_to_end_with_us(false);
    os_release_signals();
    *ending = (struct os_ending){.number = (int)status};
    return true;
}
