/* What a name leads to. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/draft.h"
#include "os/file.h"
#include "os/posix/path.h"

enum {
    MAX_LINKS = 40,
};

const char *os_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void os_use_slashes(char *path)
{
    (void)path;
}

char *path_beside(const char *path, const char *name)
{
    char *result;
    const int folder_length = *name == '/' ? 0 : (int)(os_last_name(path) - path);

    return asprintf(&result, "%.*s%s", folder_length, path, name) < 0 ? NULL : result;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool are_one(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* A shell's /proc/$$/fd/3 is this process's descriptor 3 too, if it was handed down. */
static bool is_own_descriptor(const char *path, int descriptor)
{
    struct stat named, own;
    return stat(path, &named) == 0 && fstat(descriptor, &own) == 0 && are_one(&named, &own);
}

/* This knows the folder under other spellings, such as ../dev/fd. */
static bool is_in_dev_fd(const char *path)
{
    char *folder = path_beside(path, ".");
    struct stat named, usual;
    const bool is_there = folder && stat(folder, &named) == 0 && stat("/dev/fd", &usual) == 0 &&
                          are_one(&named, &usual);

    free(folder);
    return is_there;
}

bool path_resembles_descriptor(const char *path)
{
    return starts_with(path, "/dev/") || strstr(path, "fd/");
}

static int descriptor_spelled(const char *path)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    const char *name = os_last_name(path);
    const size_t digits = strspn(name, "0123456789");

    for (int descriptor = 0; descriptor <= OS_STANDARD_ERROR; descriptor++)
        if (strcmp(path, standard[descriptor]) == 0)
            return descriptor;
    if (digits == 0 || digits > 9 || name[digits] || !path_resembles_descriptor(path))
        return -1;

    const int descriptor = (int)strtol(name, NULL, 10);
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/") ||
                   is_in_dev_fd(path) ||
                   (starts_with(path, "/proc/") && strstr(path, "/fd/") &&
                    is_own_descriptor(path, descriptor))
               ? descriptor
               : -1;
}

/* Stops at a descriptor's name, since its link may describe a pipe or a deleted file. */
char *os_follow_links(const char *path)
{
    char *name = strdup(path), text[PATH_MAX + 1];

    for (int links = 0; name && descriptor_spelled(name) < 0; links++) {
        const ssize_t length = readlink(name, text, PATH_MAX);
        if (length < 0)
            break;
        text[length] = '\0';
        char *next = links < MAX_LINKS ? path_beside(name, text) : NULL;
        free(name);
        name = next;
        errno = links < MAX_LINKS ? ENOMEM : ELOOP;
    }
    return name;
}

int os_descriptor_named(const char *path)
{
    char *name = os_follow_links(path);
    const int descriptor = name ? descriptor_spelled(name) : -1;

    free(name);
    return descriptor;
}
