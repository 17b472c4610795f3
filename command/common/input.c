#include "command/common/input.h"

#include <errno.h>
#include <string.h>

#include "command/common/bytes.h"
#include "command/common/report.h"

enum {
    SKIP_BYTES = 128 * 1024,
};

bool look_at_input(const char *path, struct os_facts *facts)
{
    return strcmp(path, "-") == 0 ? os_look_at_file(OS_STANDARD_INPUT, facts)
                                  : os_look_at_path(path, facts);
}

/* Files in /proc claim to be empty, so a size of 0 tells nothing. */
static void measure(struct input *input)
{
    const struct os_facts *facts = &input->facts;
    uint64_t start;

    if ((facts->kind != OS_REGULAR && facts->kind != OS_DISK) || !os_position(input->file, &start))
        return;
    const uint64_t end = facts->kind == OS_DISK ? os_disk_size(input->file) : facts->size;
    if (end > start)
        input->expected = end - start;
    input->position = start;
}

static bool adopt(struct input *input, const char *name, int file, bool is_standard_input)
{
    *input = (struct input){
        .name = name,
        .file = file,
        .is_standard_input = is_standard_input,
        .expected = UNKNOWN_SIZE,
        .allowed = UINT64_MAX,
    };
    if (file < 0 || !os_look_at_file(file, &input->facts) ||
        !os_prepare_to_read(file, &input->facts))
        input->error = errno;
    else if (input->facts.kind == OS_FOLDER)
        input->error = EISDIR;
    if (input->error) {
        input_close(input);
        return false;
    }
    measure(input);
    return true;
}

bool input_try_open(struct input *input, const char *path)
{
    return strcmp(path, "-") == 0 ? adopt(input, "standard input", OS_STANDARD_INPUT, true)
                                  : adopt(input, path, os_open_to_read(path), false);
}

bool input_try_open_found(struct input *input, const char *path)
{
    return adopt(input, path, os_open_found(path), false);
}

void input_open(struct input *input, const char *path)
{
    input_try_open(input, path);
    input_check(input);
}

void input_run(struct input *input, char *const argv[], const char *secret_path)
{
    if (!adopt(input, argv[0], os_child_start(argv, secret_path), false))
        fail(input->name, "cannot run the command: %s", os_error_text(input->error));
    input->is_command = true;
}

void input_close(struct input *input)
{
    if (input->file >= 0 && !input->is_standard_input)
        (void)os_close(input->file);
    input->file = -1;
    free(input->peeked);
    input->peeked = NULL;
}

static int error_of_command(struct input *input)
{
    if (!os_child_wait(&input->ending))
        return errno;
    return input->ending.by_signal || input->ending.number != 0 ? INPUT_COMMAND_FAILED : 0;
}

static int error_of_change(const struct input *input)
{
    const struct os_facts *before = &input->facts;
    struct os_facts now;

    /* A salvage vouches for each unit by itself. */
    if (before->kind != OS_REGULAR || input->salvage_unit)
        return 0;
    if (os_has_unseen_writer(input->file, before))
        return INPUT_HAS_WRITER;
    if (!os_look_at_file(input->file, &now))
        return errno;
    if (now.size != before->size)
        return now.size < before->size ? INPUT_SHRANK : INPUT_CHANGED;
    /* Files in /proc claim to be empty, whatever they hold, and their times mean nothing. */
    const bool has_moved =
        now.written != before->written || (before->touched != 0 && now.touched != before->touched);
    return has_moved && now.size > 0 ? INPUT_CHANGED : 0;
}

static int error_at_end(struct input *input)
{
    const int error = input->is_command ? error_of_command(input) : error_of_change(input);
    return error == 0 && input->needs_all_allowed && input->allowed > 0 ? INPUT_TOO_SHORT : error;
}

static ptrdiff_t read_or_zero(struct input *input, uint8_t *buffer, size_t size)
{
    const uint64_t position = input->position, unit = input->salvage_unit;

    size = smaller(size, unit - (position - input->salvage_origin) % unit);
    const ptrdiff_t count = os_read(input->file, buffer, size);
    if (count >= 0 || input->expected == UNKNOWN_SIZE)
        return count;
    size = smaller(size, input->expected);
    memset(buffer, 0, size);
    return os_seek(input->file, position + size) ? (ptrdiff_t)size : -1;
}

static ptrdiff_t read_peeked(struct input *input, uint8_t *buffer, size_t size)
{
    size = smaller(size, input->peeked_left);
    memcpy(buffer, input->peeked + input->peeked_length - input->peeked_left, size);
    input->peeked_left -= size;
    return (ptrdiff_t)size;
}

size_t input_read_some(struct input *input, uint8_t *buffer, size_t size)
{
    if (size == 0 || input->ended || input->error)
        return 0;
    size = smaller(size, input->allowed);
    const ptrdiff_t count = size == 0             ? 0
                            : input->peeked_left  ? read_peeked(input, buffer, size)
                            : input->salvage_unit ? read_or_zero(input, buffer, size)
                                                  : os_read(input->file, buffer, size);
    if (count <= 0) {
        input->ended = count == 0;
        input->error = input->ended ? error_at_end(input) : errno;
        return 0;
    }
    const size_t length = (size_t)count;
    /* A file that grows faster than it is read has no end at which to notice that. */
    if (length > input->expected && (input->error = error_of_change(input)) != 0)
        return 0;
    if (input->expected != UNKNOWN_SIZE)
        input->expected = length <= input->expected ? input->expected - length : UNKNOWN_SIZE;
    input->allowed -= length;
    input->position += length;
    progress_add(length);
    return length;
}

static size_t read_fully(struct input *input, uint8_t *buffer, size_t size)
{
    size_t done = 0;

    for (size_t length; (length = input_read_some(input, buffer + done, size - done)) > 0;)
        done += length;
    return done;
}

size_t input_read(struct input *input, uint8_t *buffer, size_t size)
{
    const size_t held = smaller(size, input->ahead_length);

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

uint8_t *input_peek(struct input *input, size_t size, size_t *length)
{
    struct input scout = *input;
    uint64_t start;
    const bool can_seek = input->expected != UNKNOWN_SIZE && os_position(input->file, &start);

    input->peeked = allocate(size, 1);
    input->peeked_length = *length = read_fully(&scout, input->peeked, size);
    input->peeked_left = can_seek && os_seek(input->file, start) ? 0 : *length;
    return input->peeked;
}

void input_stop_after(struct input *input, uint64_t bytes)
{
    input->allowed = bytes;
    if (input->expected != UNKNOWN_SIZE && bytes < input->expected)
        input->expected = bytes;
}

void input_limit(struct input *input, uint64_t bytes)
{
    if (bytes > input->expected)
        input->error = INPUT_TOO_SHORT;
    input_check(input);
    input->expected = input->allowed = bytes;
    input->needs_all_allowed = true;
}

void input_salvage(struct input *input, size_t unit)
{
    input->salvage_unit = unit;
    input->salvage_origin = input->position;
}

static void discard(struct input *input, uint64_t bytes)
{
    struct bytes buffer = {allocate(SKIP_BYTES, 1), SKIP_BYTES};

    while (bytes > 0 && !input->ended && !input->error)
        bytes -= input_read_some(input, buffer.data, smaller(buffer.length, bytes));
    if (bytes > 0 && !input->error)
        input->error = INPUT_TOO_SHORT;
    bytes_free(&buffer);
}

void input_skip(struct input *input, uint64_t bytes)
{
    const uint64_t position = input->position + bytes;

    if (bytes == 0)
        return;
    if (bytes > input->expected) {
        input->error = INPUT_TOO_SHORT;
    } else if (input->expected != UNKNOWN_SIZE && os_seek(input->file, position)) {
        input->expected -= bytes;
        input->position = position;
    } else {
        discard(input, bytes);
    }
    input_check(input);
}

bool input_is_piped(const struct input *input)
{
    return input->facts.kind == OS_PIPE || input->facts.kind == OS_SOCKET;
}

bool input_was_empty_pipe(const struct input *input)
{
    return input_is_piped(input) && !input->is_command && input->position == 0 &&
           input->allowed > 0;
}

const char *input_error_text(int error)
{
    switch (error) {
    case INPUT_SHRANK:
        return "the file shrank while it was read; try again when nothing is writing to it";
    case INPUT_CHANGED:
        return "the file was rewritten, added to or otherwise changed while it was read; try again "
               "when nothing is changing it, or pipe a growing log in with cat";
    case INPUT_HAS_WRITER:
        return "another program has the file open for writing; close that program, or pipe a "
               "growing log in";
    case INPUT_TOO_SHORT:
        return "the input ends before the part that --skip and --length ask for";
    default:
        return os_error_text(error);
    }
}

void input_check(const struct input *input)
{
    if (input->error == INPUT_COMMAND_FAILED)
        fail(input->name, "the command %s %d, so its output is not kept as a whole file",
             input->ending.by_signal ? "was ended by signal" : "exited with status",
             input->ending.number);
    if (input->error)
        fail(input->name, "%s", input_error_text(input->error));
}
