#include "os/windows/access.h"

#include <sddl.h>
#include <stdio.h>
#include <string.h>

#include "os/windows/error.h"

enum {
    KEPT_MARKS = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
    /* Two lists of at most 64 KiB, and two names. */
    MAX_DESCRIPTOR = 129 * 1024,
    MAX_RULE = 256,
};

/* The rules name an owner (O) and a protected list (D:P) that allows (A) all access (FA). */
static bool write_rule_for_user(char rule[MAX_RULE])
{
    struct {
        TOKEN_USER token;
        BYTE sid[SECURITY_MAX_SID_SIZE];
    } user;
    HANDLE token;
    DWORD size;
    char *name = NULL;

    if (!succeeded(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)))
        return false;
    const bool is_known =
        succeeded(GetTokenInformation(token, TokenUser, &user, sizeof user, &size) &&
                  ConvertSidToStringSidA(user.token.User.Sid, &name));
    if (is_known)
        (void)snprintf(rule, MAX_RULE, "O:%sD:P(A;;FA;;;%s)", name, name);
    LocalFree(name);
    CloseHandle(token);
    return is_known;
}

static HANDLE create(const wchar_t *path, const char *rule, DWORD flags)
{
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};

    if (rule && !succeeded(ConvertStringSecurityDescriptorToSecurityDescriptorA(
                    rule, SDDL_REVISION_1, &security.lpSecurityDescriptor, NULL)))
        return NULL;
    HANDLE handle =
        CreateFileW(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES | DELETE,
                    FILE_SHARE_READ | FILE_SHARE_DELETE, &security, CREATE_NEW, flags, NULL);
    const bool exists = succeeded(handle != INVALID_HANDLE_VALUE);
    LocalFree(security.lpSecurityDescriptor);
    return exists ? handle : NULL;
}

/* A file server may know the user by another account. OW stands for whoever owns the file. */
HANDLE create_private(const wchar_t *path)
{
    char rule[MAX_RULE];

    if (!write_rule_for_user(rule))
        return NULL;
    HANDLE handle = create(path, rule, FILE_ATTRIBUTE_NORMAL);
    return handle || GetLastError() != ERROR_INVALID_OWNER
               ? handle
               : create(path, "D:P(A;;FA;;;OW)", FILE_ATTRIBUTE_NORMAL);
}

HANDLE create_sample(const wchar_t *path)
{
    return create(path, NULL, FILE_FLAG_DELETE_ON_CLOSE);
}

static bool read_descriptor(const wchar_t *path, PSECURITY_DESCRIPTOR descriptor)
{
    DWORD size;
    return succeeded(GetFileSecurityW(path, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                      descriptor, MAX_DESCRIPTOR, &size));
}

static bool have_same_owner(PSECURITY_DESCRIPTOR a, PSECURITY_DESCRIPTOR b)
{
    PSID first, second;
    BOOL is_default;

    return GetSecurityDescriptorOwner(a, &first, &is_default) &&
           GetSecurityDescriptorOwner(b, &second, &is_default) &&
           (!first || (second && EqualSid(first, second)));
}

/* An administrator may give a file away, but must first switch that privilege on. */
static bool set_owner(const wchar_t *path, PSECURITY_DESCRIPTOR descriptor)
{
    TOKEN_PRIVILEGES wanted = {1, {{.Attributes = SE_PRIVILEGE_ENABLED}}};
    HANDLE token;

    if (!succeeded(ImpersonateSelf(SecurityImpersonation)))
        return false;
    if (LookupPrivilegeValueA(NULL, "SeRestorePrivilege", &wanted.Privileges[0].Luid) &&
        OpenThreadToken(GetCurrentThread(), TOKEN_ADJUST_PRIVILEGES, TRUE, &token)) {
        AdjustTokenPrivileges(token, FALSE, &wanted, 0, NULL, NULL);
        CloseHandle(token);
    }
    const bool is_set = succeeded(SetFileSecurityW(path, OWNER_SECURITY_INFORMATION, descriptor));
    RevertToSelf();
    return is_set;
}

/* Without the request, a list that follows its folder's would stop doing so. */
static bool set_list(const wchar_t *path, PSECURITY_DESCRIPTOR descriptor)
{
    SECURITY_DESCRIPTOR_CONTROL control;
    DWORD revision;

    if (GetSecurityDescriptorControl(descriptor, &control, &revision) &&
        (control & SE_DACL_AUTO_INHERITED))
        SetSecurityDescriptorControl(descriptor, SE_DACL_AUTO_INHERIT_REQ,
                                     SE_DACL_AUTO_INHERIT_REQ);
    return succeeded(SetFileSecurityW(path, DACL_SECURITY_INFORMATION, descriptor));
}

static bool is_same_descriptor(PSECURITY_DESCRIPTOR a, PSECURITY_DESCRIPTOR b)
{
    const DWORD length = GetSecurityDescriptorLength(a);
    return length == GetSecurityDescriptorLength(b) && memcmp(a, b, length) == 0;
}

/* FAT and some network drives have no lists, and refuse even a change that changes nothing. */
bool access_copy(const wchar_t *from, const wchar_t *to)
{
    static DWORD wanted[MAX_DESCRIPTOR / sizeof(DWORD)], own[MAX_DESCRIPTOR / sizeof(DWORD)];
    const DWORD marks = GetFileAttributesW(from);

    if (marks != INVALID_FILE_ATTRIBUTES && (marks & KEPT_MARKS))
        SetFileAttributesW(to, (marks & KEPT_MARKS) | FILE_ATTRIBUTE_ARCHIVE);
    if (!read_descriptor(from, wanted) || !read_descriptor(to, own))
        return GetLastError() == ERROR_NOT_SUPPORTED || GetLastError() == ERROR_INVALID_FUNCTION;
    if (is_same_descriptor(wanted, own))
        return true;
    const bool has_owner = have_same_owner(wanted, own) || set_owner(to, wanted);
    return set_list(to, wanted) && has_owner;
}
