/*
 * Files, pipes and devices. A file is the C library's descriptor, and never passes to a child. A
 * path is as the user gave it, which on Windows is UTF-8.
 *
 * Throughout os/, a call that fails returns false, -1 or NULL, and sets errno.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    OS_STANDARD_INPUT,
    OS_STANDARD_OUTPUT,
    OS_STANDARD_ERROR,
};

enum os_kind {
    OS_REGULAR,
    OS_FOLDER,
    OS_LINK,
    OS_DISK,
    OS_PIPE,
    OS_SOCKET,
    OS_DEVICE, /* any other, such as a terminal or /dev/null */
};

struct os_facts {
    enum os_kind kind;
    uint64_t identity[2]; /* for os_is_same_file() */
    uint64_t size;        /* of a regular file */
    uint64_t hard_links;
    /*
     * These times are only to be compared. A new name, mode or owner moves the second alone. It is
     * 0 if there is none, or if reading the file may move it, as for one that is still in a cloud.
     */
    uint64_t written, touched;
};

bool os_look_at_file(int file, struct os_facts *facts);
/* A disk of FreeBSD's, or a raw one of macOS's, is an OS_DEVICE until it is open. */
bool os_look_at_path(const char *path, struct os_facts *facts);
/* Describes a symbolic link itself, where os_look_at_path() follows it. */
bool os_look_at_name(const char *path, struct os_facts *facts);

/* One device under two names is one file. */
static inline bool os_is_same_file(const struct os_facts *a, const struct os_facts *b)
{
    return a->kind == b->kind && a->identity[0] == b->identity[0] &&
           a->identity[1] == b->identity[1];
}

/* Whether a program may be changing this regular file without moving its times. */
bool os_has_unseen_writer(int file, const struct os_facts *facts);

/* The descriptor that a path such as /dev/fd/3 stands for, whether or not it is open, or -1. */
int os_descriptor_named(const char *path);

/* Where the last part of a path starts. */
const char *os_last_name(const char *path);
/* Rewrites the system's own separators as '/'. */
void os_use_slashes(char *path);

/* Reading a regular file through its descriptor's name does not move that descriptor. */
int os_open_to_read(const char *path);
/* Opens a name that was found in a folder. It follows no link, and waits for no pipe's writer. */
int os_open_found(const char *path);
/* Opens a device, a pipe or a descriptor. It creates nothing, and cuts nothing short. */
int os_open_to_write(const char *path);
bool os_close(int file);

/*
 * One of these comes before the first read or write of anything but a regular file. They widen a
 * pipe, let a disk take any range of bytes, and refuse a disk that cannot be written safely.
 */
bool os_prepare_to_read(int file, const struct os_facts *facts);
bool os_prepare_to_write(int file, const struct os_facts *facts);

/* Waits for at least one byte, on a non-blocking file too. Gives 0 at the end. */
ptrdiff_t os_read(int file, void *buffer, size_t size);
/* Writes all of it, on a non-blocking file too. A pipe without a reader gives EPIPE. */
bool os_write(int file, const void *data, size_t length);

/* These are for a regular file or a disk. A disk's size is 0 if it cannot be found. */
bool os_position(int file, uint64_t *position);
bool os_seek(int file, uint64_t position);
uint64_t os_disk_size(int file);

/* Starts writing a range to the disk, where the system can, and does not wait. */
void os_start_sync(int file, uint64_t position, uint64_t length);
/* Waits until all is on the disk. It succeeds where there is no such call, as on a pipe. */
bool os_sync(int file);

/* Like strerror, and also knows the errors that the system has beside errno's. */
const char *os_error_text(int error);

/* Whether an error means a full disk or an exhausted quota. */
bool os_lacks_room(int error);
