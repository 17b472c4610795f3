/* Comes before some of os/posix's files, so that their calls go to foreign.c. */
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int foreign_open(const char *path, int flags);
int foreign_stat(const char *path, struct stat *status);
int foreign_lstat(const char *path, struct stat *status);
int foreign_fstat(int file, struct stat *status);
int foreign_pipe(int ends[2]);
off_t foreign_lseek(int file, off_t offset, int whence);
ssize_t foreign_read(int file, void *buffer, size_t size);
ssize_t foreign_write(int file, const void *data, size_t length);
ssize_t foreign_pread(int file, void *buffer, size_t size, off_t position);
ssize_t foreign_pwrite(int file, const void *data, size_t length, off_t position);

#define open(...) foreign_open(__VA_ARGS__)
#define stat(...) foreign_stat(__VA_ARGS__)
#define lstat(...) foreign_lstat(__VA_ARGS__)
#define fstat(...) foreign_fstat(__VA_ARGS__)
#define pipe(...) foreign_pipe(__VA_ARGS__)
#define lseek(...) foreign_lseek(__VA_ARGS__)
#define read(...) foreign_read(__VA_ARGS__)
#define write(...) foreign_write(__VA_ARGS__)
#define pread(...) foreign_pread(__VA_ARGS__)
#define pwrite(...) foreign_pwrite(__VA_ARGS__)
