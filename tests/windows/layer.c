/* The parts of os/windows that the commands cannot show under Wine. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <sddl.h>
#include <winioctl.h>

#include "os/draft.h"
#include "os/process.h"
#include "os/terminal.h"
#include "os/windows/descriptor.h"
#include "os/windows/facts.h"
#include "os/windows/path.h"
#include "os/windows/text.h"
#include "tests/support/test.h"

static char folder[MAX_PATH];

static void assert_native(const char *path, const char *expected)
{
    wchar_t *native = native_path(path);
    char *text = to_utf8(native);

    assert_string_equal(text, expected);
    free(text);
    free(native);
}

static void paths_take_the_long_form(void **state)
{
    assert_native("C:/a/./b/../c", "\\\\?\\C:\\a\\c");
    assert_native("//host/share/a", "\\\\?\\UNC\\host\\share\\a");
    assert_native("//?/C:/a.", "\\\\?\\C:\\a.");
    assert_native("C:\\missing.", "\\\\?\\C:\\missing");
    assert_native("nul", "\\\\?\\nul");
    assert_native("\\\\.\\PhysicalDrive7", "\\\\?\\PhysicalDrive7");
    assert_string_equal(os_last_name("C:a"), "a");
    assert_string_equal(os_last_name("a/b\\c"), "c");

    assert_true(names_device(L"\\\\?\\PhysicalDrive7") && names_device(L"\\\\?\\C:"));
    assert_false(names_device(L"\\\\?\\C:\\"));
    assert_true(names_pipe(L"\\\\?\\pipe\\a") && names_pipe(L"\\\\?\\UNC\\host\\PIPE\\a"));
    assert_false(names_pipe(L"\\\\?\\C:\\pipe\\a") || names_pipe(L"\\\\?\\UNC\\host\\a\\pipe\\b"));
}

/* Wine can make none of these. */
static void junctions_are_links_and_cloud_files_are_not(void **state)
{
    const DWORD file = FILE_ATTRIBUTE_REPARSE_POINT, directory = file | FILE_ATTRIBUTE_DIRECTORY;
    const DWORD junction = 0xa0000003, symbolic_link = 0xa000000c, cloud = 0x9000601a,
                unix_socket = 0x80000023;

    assert_int_equal(kind_of_entry(directory, junction), OS_LINK);
    assert_int_equal(kind_of_entry(file, symbolic_link), OS_LINK);
    assert_int_equal(kind_of_entry(file, cloud), OS_REGULAR);
    assert_int_equal(kind_of_entry(directory, cloud), OS_FOLDER);
    assert_int_equal(kind_of_entry(file, unix_socket), OS_DEVICE);
}

enum {
    /* The last sector of 4 KiB is not whole, as may happen with sectors of 512 bytes. */
    DISK_SIZE = 1024 * 1024 + 3 * 512,
};

static BOOL WINAPI answer_as_disk(HANDLE handle, DWORD code, void *in, DWORD in_size, void *out,
                                  DWORD out_size, DWORD *size, OVERLAPPED *overlapped)
{
    (void)handle, (void)in, (void)in_size, (void)out_size, (void)overlapped;
    *size = 0;
    if (code == IOCTL_DISK_GET_LENGTH_INFO)
        ((GET_LENGTH_INFORMATION *)out)->Length.QuadPart = DISK_SIZE;
    return code == IOCTL_DISK_GET_LENGTH_INFO;
}

/* Calls of a DLL's function go through this pointer, so defining it takes the import's place. */
__typeof__(DeviceIoControl) *__imp_DeviceIoControl = answer_as_disk;

/* A file stands in for the disk. */
static void a_disk_gives_any_range_and_is_never_written(void **state)
{
    static const size_t ranges[][2] = {{0, DISK_SIZE},    {0, 80},   {80, 65552},
                                       {4095, 2},         {4096, 1}, {1, DISK_SIZE - 2},
                                       {DISK_SIZE - 1, 1}};
    static uint8_t expected[DISK_SIZE + 512], found[DISK_SIZE];
    const struct os_facts disk = {.kind = OS_DISK};
    const int file = descriptor_for(CreateFileA("disk", GENERIC_READ | GENERIC_WRITE, 0, NULL,
                                                CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, NULL));

    for (size_t at = 0; at < sizeof expected; at++)
        expected[at] = (uint8_t)(at % 251);
    assert_true(os_write(file, expected, sizeof expected) && os_prepare_to_read(file, &disk));
    assert_int_equal(os_disk_size(file), DISK_SIZE);
    for (size_t i = 0; i < ARRAYSIZE(ranges); i++) {
        const size_t start = ranges[i][0], length = ranges[i][1];
        assert_true(os_seek(file, start));
        for (ptrdiff_t done = 0, count; (size_t)done < length; done += count)
            assert_true((count = os_read(file, found + done, length - done)) > 0);
        assert_memory_equal(found, expected + start, length);
    }
    assert_int_equal(os_read(file, found, 1), 0);
    assert_false(os_prepare_to_write(file, &disk));
    assert_non_null(strstr(os_error_text(errno), "write an image file"));
    assert_true(os_close(file));
}

static void an_empty_write_does_not_end_a_pipe(void **state)
{
    static const char name[] = "\\\\.\\pipe\\seine-test-";
    char *path = joined(name, strlen(name), os_last_name(folder)), bytes[2];
    HANDLE writer = CreateNamedPipeA(path, PIPE_ACCESS_DUPLEX,
                                     PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE, 1, 64, 64, 0, NULL);
    DWORD count;
    HANDLE reader = open_path(path, GENERIC_READ | GENERIC_WRITE, 0);
    const int file = descriptor_for(reader);

    assert_true(SetNamedPipeHandleState(reader, &(DWORD){PIPE_READMODE_MESSAGE}, NULL, NULL));
    assert_true(WriteFile(writer, "", 0, &count, NULL) &&
                WriteFile(writer, "abc", 3, &count, NULL));
    assert_int_equal(os_read(file, bytes, 2), 2);
    assert_int_equal(os_read(file, bytes, 2), 1);
    CloseHandle(writer);
    assert_int_equal(os_read(file, bytes, 2), 0);
    assert_false(os_write(file, bytes, 1));
    assert_int_equal(errno, EPIPE);
    assert_true(os_close(file));
    free(path);
}

static bool place_text(const char *target, const char *text, bool may_replace)
{
    struct os_draft draft;

    assert_true(os_draft_open(&draft, target));
    assert_true(os_write(draft.file, text, strlen(text)) && os_draft_close(&draft));
    const bool is_placed = os_draft_place(&draft, may_replace);
    os_draft_discard(&draft);
    return is_placed;
}

static void a_draft_replaces_a_file_that_is_being_read(void **state)
{
    struct os_facts facts;

    assert_true(place_text("target", "old", false));
    assert_false(place_text("target", "unwanted", false));
    assert_int_equal(errno, EEXIST);
    const int file = os_open_to_read("target");
    assert_true(file >= 0 && place_text("target", "newer", true) && os_close(file));
    assert_true(os_look_at_path("target", &facts) && DeleteFileA("target"));
    assert_int_equal(facts.size, strlen("newer"));
}

static char *rule_at_creation;

static HANDLE WINAPI note_creation(const wchar_t *path, DWORD access, DWORD sharing,
                                   SECURITY_ATTRIBUTES *security, DWORD disposition, DWORD flags,
                                   HANDLE model)
{
    __typeof__(CreateFileW) *create =
        (void *)GetProcAddress(GetModuleHandleA("kernel32"), "CreateFileW");

    if (security && disposition == CREATE_NEW)
        ConvertSecurityDescriptorToStringSecurityDescriptorA(
            security->lpSecurityDescriptor, SDDL_REVISION_1,
            OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &rule_at_creation, NULL);
    return create(path, access, sharing, security, disposition, flags, model);
}

__typeof__(CreateFileW) *__imp_CreateFileW = note_creation;

/* Wine does not keep a file's access list, so this looks at what Windows is asked for. */
static void a_draft_is_created_for_its_user_alone(void **state)
{
    char name[MAX_PATH], domain[MAX_PATH], expected[MAX_PATH], *user = NULL;
    DWORD sid[SECURITY_MAX_SID_SIZE / sizeof(DWORD)];
    struct os_draft draft;

    assert_true(GetUserNameA(name, &(DWORD){sizeof name}) &&
                LookupAccountNameA(NULL, name, sid, &(DWORD){sizeof sid}, domain,
                                   &(DWORD){sizeof domain}, &(SID_NAME_USE){0}) &&
                ConvertSidToStringSidA(sid, &user));
    (void)snprintf(expected, sizeof expected, "O:%sD:P(A;;FA;;;%s)", user, user);
    rule_at_creation = "";
    assert_true(os_draft_open(&draft, "private"));
    os_draft_discard(&draft);
    assert_string_equal(rule_at_creation, expected);
}

static void controls_and_broken_characters_are_not_printable(void **state)
{
    assert_int_equal(os_printable_length("ab"), 1);
    assert_int_equal(os_printable_length("\xf0\x9f\x98\x80"), 4);
    static const char *const others[] = {"",      "\033",     "\177", "\xc2\x9b",
                                         "\xe9t", "\xe6\x97", "\x80"};
    for (size_t i = 0; i < ARRAYSIZE(others); i++)
        assert_int_equal(os_printable_length(others[i]), 0);
}

enum {
    KILLED = 42,
};

static _Noreturn void crash_with_a_draft(const char *how)
{
    struct os_draft draft;

    if (!os_draft_open(&draft, "crashed/target"))
        exit(EXIT_FAILURE);
    os_draft_share(&draft);
    if (strcmp(how, "kill") == 0)
        TerminateProcess(GetCurrentProcess(), KILLED);
    /* A closed draft is no longer marked for deletion, so only a handler can remove it. */
    if (os_draft_close(&draft) && strcmp(how, "abort") == 0)
        abort();
    RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, NULL);
    exit(EXIT_FAILURE);
}

static void assert_crash_cleans_up(char *line, DWORD expected_status)
{
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    char program[MAX_PATH];
    DWORD status;

    assert_true(GetModuleFileNameA(NULL, program, sizeof program) &&
                CreateDirectoryA("crashed", NULL));
    assert_true(
        CreateProcessA(program, line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process));
    WaitForSingleObject(process.hProcess, INFINITE);
    assert_true(GetExitCodeProcess(process.hProcess, &status));
    assert_int_equal(status, expected_status);
    assert_true(RemoveDirectoryA("crashed"));
}

/* The filter that removes the draft also ends the process, before Windows could write a dump. */
static void a_crash_removes_the_draft(void **state)
{
    assert_crash_cleans_up((char[]){"layer exception"}, EXCEPTION_ACCESS_VIOLATION);
    assert_crash_cleans_up((char[]){"layer abort"}, 3);
}

/* A logoff ends a process in the same way, with no handler. */
static void a_kill_removes_the_draft(void **state)
{
    assert_crash_cleans_up((char[]){"layer kill"}, KILLED);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_take_the_long_form),
        cmocka_unit_test(junctions_are_links_and_cloud_files_are_not),
        cmocka_unit_test(a_disk_gives_any_range_and_is_never_written),
        cmocka_unit_test(an_empty_write_does_not_end_a_pipe),
        cmocka_unit_test(a_draft_replaces_a_file_that_is_being_read),
        cmocka_unit_test(a_draft_is_created_for_its_user_alone),
        cmocka_unit_test(controls_and_broken_characters_are_not_printable),
        cmocka_unit_test(a_crash_removes_the_draft),
        cmocka_unit_test(a_kill_removes_the_draft),
    };
    char temporary[MAX_PATH];

    if (!os_start_command(&argc, &argv))
        return EXIT_FAILURE;
    if (argc > 1)
        crash_with_a_draft(argv[1]);
    if (!GetTempPathA(sizeof temporary, temporary) ||
        !GetTempFileNameA(temporary, "os", 0, folder) || !DeleteFileA(folder) ||
        !CreateDirectoryA(folder, NULL) || !SetCurrentDirectoryA(folder))
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + !(SetCurrentDirectoryA(temporary) && RemoveDirectoryA(folder));
}
