#include "command/common/report.h"

#include <errno.h>
#include <openssl/err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/progress.h"
#include "os/file.h"
#include "os/process.h"

enum {
    STATUS_FAILED = 1,
    STATUS_WRONG_CALL = 2,
    MAX_SHOWN_NAME = 32 * 1024,
    MAX_REASON = 2048,
};

static const char *command_name = "seine";
static bool follows_sha512sum;

void report_start(const char *command, bool like_sha512sum)
{
    command_name = command;
    follows_sha512sum = like_sha512sum;
}

/* progress_hide() takes a lock that other threads' messages wait for, so one buffer serves all. */
OS_FORMAT(2, 0) static struct text compose(const char *file, const char *format, va_list arguments)
{
    static char buffer[MAX_SHOWN_NAME + MAX_REASON];

    progress_hide();
    struct text line = text_in(buffer, MAX_SHOWN_NAME);
    text_print(&line, "%.*s: ", (int)strcspn(command_name, " "), command_name);
    if (file)
        add_quoted(&line, file);
    line.room += MAX_REASON;
    text_add(&line, file ? ": " : "");
    text_print_list(&line, format, arguments);
    return line;
}

/* A message is one write, which other processes' output cannot split. */
static void say(struct text *line)
{
    text_add(line, "\n");
    (void)os_write(OS_STANDARD_ERROR, line->data, line->length);
}

static _Noreturn void end(struct text *line, int status)
{
    say(line);
    os_exit_at_once(follows_sha512sum ? STATUS_FAILED : status);
}

void complain(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text line = compose(file, format, arguments);
    va_end(arguments);
    say(&line);
    progress_resume();
}

void fail(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text line = compose(file, format, arguments);
    va_end(arguments);
    end(&line, STATUS_FAILED);
}

void refuse(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text line = compose(file, format, arguments);
    va_end(arguments);
    end(&line, STATUS_WRONG_CALL);
}

void refuse_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text line = compose(NULL, format, arguments);
    va_end(arguments);
    text_print(&line,
               follows_sha512sum ? "\nTry '%s --help' for more information." : "; see '%s --help'",
               command_name);
    end(&line, STATUS_WRONG_CALL);
}

/* The oldest error is the provider's, whose details say what to do. */
const char *libcrypto_reason(void)
{
    const char *details = "";
    const char *reason = ERR_reason_error_string(ERR_peek_error_data(&details, NULL));
    return *details ? details : reason ? reason : "libcrypto failed, and gave no reason";
}

void require(bool succeeded)
{
    if (!succeeded)
        fail(NULL, "%s", libcrypto_reason());
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail(NULL, "out of memory");
    return memory;
}

void *duplicate(const void *data, size_t size)
{
    return memcpy(allocate(size, 1), data, size);
}

char *duplicate_string(const char *string)
{
    return duplicate(string, strlen(string) + 1);
}

void *grow(void *array, size_t count, size_t size)
{
    const bool is_full = (count & (count - 1)) == 0;

    if (is_full && !(array = realloc(array, (count > 0 ? 2 * count : 1) * size)))
        fail(NULL, "out of memory");
    return array;
}

void close_standard_output(void)
{
    const bool failed_earlier = ferror(stdout);

    if (fclose(stdout) != 0)
        fail(NULL, "write error: %s", os_error_text(errno));
    if (failed_earlier)
        fail(NULL, "write error");
}
