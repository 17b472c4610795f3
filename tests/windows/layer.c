/* The parts of os/windows that the commands cannot show under Wine. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <sddl.h>

#include "os/draft.h"
#include "os/process.h"
#include "os/terminal.h"
#include "os/windows/descriptor.h"
#include "os/windows/disk.h"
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

/* A file stands in for the disk. Its last sector of 4 KiB is not whole, as with 512-byte ones. */
static void a_disk_takes_any_range(void **state)
{
    enum {
        SIZE = 1024 * 1024 + 3 * 512
    };
    static const size_t ranges[][2] = {{0, SIZE}, {0, 80},       {80, 65552},  {4095, 2},
                                       {4096, 1}, {1, SIZE - 2}, {SIZE - 1, 1}};
    static uint8_t expected[SIZE], found[SIZE + 1];
    struct disk disk = {CreateFileA("disk", GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                                    FILE_FLAG_NO_BUFFERING | FILE_FLAG_DELETE_ON_CLOSE, NULL),
                        SIZE, 0};

    for (size_t i = 0; i < ARRAYSIZE(ranges); i++) {
        const size_t start = ranges[i][0], end = start + ranges[i][1];
        for (size_t at = start; at < end; at++)
            expected[at] = (uint8_t)(at % 251 + i + 1);
        for (disk.position = start; disk.position < end;)
            assert_true(disk_write(&disk, expected + disk.position, end - disk.position) > 0);
        assert_int_equal(disk.position, end);

        memset(found, 0, SIZE);
        disk.position = 0;
        for (size_t size = ranges[i][1] + 5000; disk.position < SIZE;)
            assert_true(
                disk_read(&disk, found + disk.position, min(size, SIZE + 1 - disk.position)) > 0);
        assert_memory_equal(found, expected, SIZE);
    }
    assert_int_equal(disk_read(&disk, found, 1), 0);
    assert_int_equal(disk_write(&disk, found, 1), -1);
    assert_true(os_lacks_room(errno));
    assert_int_equal(GetFileSize(disk.handle, NULL), SIZE);
    CloseHandle(disk.handle);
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

/* Calls of a DLL's function go through this pointer, so defining it takes the import's place. */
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

static _Noreturn void crash_with_a_draft(const char *how)
{
    struct os_draft draft;

    if (os_draft_open(&draft, "crashed/target") && strcmp(how, "abort") == 0)
        abort();
    if (draft.file >= 0)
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

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_take_the_long_form),
        cmocka_unit_test(junctions_are_links_and_cloud_files_are_not),
        cmocka_unit_test(a_disk_takes_any_range),
        cmocka_unit_test(an_empty_write_does_not_end_a_pipe),
        cmocka_unit_test(a_draft_replaces_a_file_that_is_being_read),
        cmocka_unit_test(a_draft_is_created_for_its_user_alone),
        cmocka_unit_test(controls_and_broken_characters_are_not_printable),
        cmocka_unit_test(a_crash_removes_the_draft),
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
