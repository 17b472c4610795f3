#include "command/common/report.h"

#include <errno.h>
#include <openssl/err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/common/leftover.h"
#include "command/common/progress.h"

enum {
    STATUS_FAILED = 1,
    STATUS_WRONG_CALL = 2,
};

static const char *command_name = "seine";
static bool follows_sha512sum;

void report_start(const char *command, bool like_sha512sum)
{
    command_name = command;
    follows_sha512sum = like_sha512sum;
}

/* Leaves the line open, and other threads' messages waiting. */
__attribute__((format(printf, 2, 0))) static void begin(const char *file, const char *format,
                                                        va_list arguments)
{
    progress_hide();
    (void)fprintf(stderr, "%.*s: ", (int)strcspn(command_name, " "), command_name);
    if (file) {
        write_quoted(stderr, file);
        (void)fputs(": ", stderr);
    }
    (void)vfprintf(stderr, format, arguments);
}

/* Not exit(), whose handlers would take libcrypto away from threads that are still at work. */
static _Noreturn void end(int status)
{
    leftover_remove();
    (void)fputc('\n', stderr);
    _exit(follows_sha512sum ? STATUS_FAILED : status);
}

void complain(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin(file, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    progress_resume();
}

void fail(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin(file, format, arguments);
    va_end(arguments);
    end(STATUS_FAILED);
}

void refuse(const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin(file, format, arguments);
    va_end(arguments);
    end(STATUS_WRONG_CALL);
}

void refuse_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin(NULL, format, arguments);
    va_end(arguments);
    (void)fprintf(
        stderr, follows_sha512sum ? "\nTry '%s --help' for more information." : "; see '%s --help'",
        command_name);
    end(STATUS_WRONG_CALL);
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

void close_standard_output(void)
{
    const bool failed_earlier = ferror(stdout);

    if (fclose(stdout) != 0)
        fail(NULL, "write error: %s", strerror(errno));
    if (failed_earlier)
        fail(NULL, "write error");
}
