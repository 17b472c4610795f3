#include "command/common/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "command/common/report.h"

enum {
    /* The most that Linux grants by default. It lets the writer run ahead by whole pieces. */
    PIPE_BYTES = 1024 * 1024,
};

bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool look_at_input(const char *path, struct stat *status)
{
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

/* Files in /proc claim to be empty, so a size of 0 tells nothing. */
static uint64_t bytes_to_come(const struct input *input)
{
    const off_t start = lseek(input->file, 0, SEEK_CUR);
    off_t end = S_ISREG(input->status.st_mode) ? input->status.st_size : 0;

    if (S_ISBLK(input->status.st_mode)) {
        end = lseek(input->file, 0, SEEK_END);
        lseek(input->file, start, SEEK_SET);
    }
    return start >= 0 && end > start ? (uint64_t)(end - start) : UNKNOWN_SIZE;
}

bool input_try_open(struct input *input, const char *path)
{
    const bool is_standard_input = strcmp(path, "-") == 0;

    *input = (struct input){
        .name = is_standard_input ? "standard input" : path,
        .file = is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY),
        .is_standard_input = is_standard_input,
    };
    if (input->file < 0 || fstat(input->file, &input->status) != 0)
        input->error = errno;
    else if (S_ISDIR(input->status.st_mode)) /* or what main() put in a closed stream's place */
        input->error = fcntl(input->file, F_GETFL) & O_PATH ? EBADF : EISDIR;
    if (input->error) {
        input_close(input);
        return false;
    }
    if (S_ISFIFO(input->status.st_mode))
        fcntl(input->file, F_SETPIPE_SZ, PIPE_BYTES);
    input->expected = bytes_to_come(input);
    return true;
}

void input_open(struct input *input, const char *path)
{
    input_try_open(input, path);
    input_check(input);
}

void input_close(struct input *input)
{
    if (input->file >= 0 && !input->is_standard_input)
        close(input->file);
    input->file = -1;
}

/* Files in /sys claim more than they hold, so an early end counts only if the size has changed. */
static int error_at_end(const struct input *input)
{
    const bool is_early = input->expected != UNKNOWN_SIZE && input->expected > 0;
    const off_t size = input->status.st_size;
    struct stat now;

    if (S_ISREG(input->status.st_mode) && fstat(input->file, &now) == 0 &&
        (now.st_size < size || (is_early && now.st_size != size)))
        return INPUT_SHRANK;
    return is_early && input->is_limited ? INPUT_TOO_SHORT : 0;
}

static size_t read_fully(struct input *input, uint8_t *buffer, size_t size)
{
    size_t done = 0;

    if (input->is_limited && size > input->expected)
        size = (size_t)input->expected;
    while (done < size && !input->ended && !input->error) {
        const ssize_t count = read(input->file, buffer + done, size - done);
        if (count > 0) {
            done += (size_t)count;
            if (input->expected != UNKNOWN_SIZE)
                input->expected = (uint64_t)count <= input->expected
                                      ? input->expected - (uint64_t)count
                                      : UNKNOWN_SIZE;
            progress_add((size_t)count);
        } else if (count == 0) {
            input->ended = true;
            input->error = error_at_end(input);
        } else if (errno == EAGAIN) {
            /* Node and others hand on their pipes in non-blocking mode. */
            poll(&(struct pollfd){.fd = input->file, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            input->error = errno;
        }
    }
    return done;
}

size_t input_read(struct input *input, uint8_t *buffer, size_t size)
{
    const size_t held = size < input->ahead_length ? size : input->ahead_length;

    memcpy(buffer, input->ahead, held);
    input->ahead_length -= held;
    memmove(input->ahead, input->ahead + held, input->ahead_length);
    return held + read_fully(input, buffer + held, size - held);
}

size_t input_read_piece(struct input *input, uint8_t *buffer, size_t size, size_t reserve,
                        bool *is_last)
{
    const size_t length = input_read(input, buffer, size);

    input->ahead_length +=
        read_fully(input, input->ahead + input->ahead_length, reserve + 1 - input->ahead_length);
    *is_last = input->ahead_length <= reserve;
    return *is_last ? length + input_read(input, buffer + length, input->ahead_length) : length;
}

void input_limit(struct input *input, uint64_t bytes)
{
    if (bytes > input->expected)
        input->error = INPUT_TOO_SHORT;
    input_check(input);
    input->expected = bytes;
    input->is_limited = true;
}

void input_skip(struct input *input, uint64_t bytes)
{
    uint8_t discarded[64 * 1024];

    if (input->expected != UNKNOWN_SIZE && bytes > input->expected) {
        input->error = INPUT_TOO_SHORT;
    } else if (input->expected != UNKNOWN_SIZE && lseek(input->file, (off_t)bytes, SEEK_CUR) >= 0) {
        input->expected -= bytes;
        return;
    }
    while (bytes > 0 && !input->error) {
        const size_t size = bytes < sizeof discarded ? (size_t)bytes : sizeof discarded;
        if (input_read(input, discarded, size) < size && !input->error)
            input->error = INPUT_TOO_SHORT;
        bytes -= size;
    }
    input_check(input);
}

const char *input_error_text(int error)
{
    if (error == INPUT_SHRANK)
        return "the file shrank while it was read; try again when nothing is writing to it";
    if (error == INPUT_TOO_SHORT)
        return "the input ends before the part that --skip and --length ask for";
    return strerror(error);
}

void input_check(const struct input *input)
{
    if (input->error)
        fail(input->name, "%s", input_error_text(input->error));
}
