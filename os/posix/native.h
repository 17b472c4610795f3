/* What POSIX leaves out. linux.c has Linux's calls for it, and plain.c does without them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Makes a file that only its owner can open, whatever its folder passes on, or gives EEXIST. */
int native_create_private(const char *path);

/* Makes such a file without a name, if the system will later be able to give it one. */
int native_create_nameless(const char *folder);
/* Gives EEXIST if the name is taken. */
bool native_give_name(int file, const char *path);

/* Syncs all of the file system that holds this file. */
bool native_sync_file_system(int file);

/* The size of a disk that does not tell it by seeking to its end, or 0. */
uint64_t native_disk_size(int file);

/* Lets a pipe's writer run ahead of its reader by whole pieces. */
void native_widen_pipe(int file);

/* Fails with EEXIST if `to` exists, and with any other error if the system cannot promise that. */
bool native_rename_to_new(const char *from, const char *to);

/* Sets errno if the file is a mount point, or a flag forbids renaming over it. */
bool native_is_pinned(const char *path, const char *folder);

/* An access list or a security label can decide whether a service may read a file. */
bool native_copy_attributes(const char *from, int to);

/* Keeps the C library from reserving address space for each thread. */
void native_share_one_heap(void);

/* Forbids a core dump even to a collector that ignores the limit on its size. */
void native_forbid_dump(void);

/* In a child: asks for SIGTERM when its parent dies, as by SIGKILL, with no chance to send one. */
void native_end_with_parent(void);

enum readers {
    NO_READER,
    SOME_READER,
    READERS_UNKNOWN,
};

/* Whether a program waits in a read of the terminal. */
enum readers native_terminal_readers(void);
