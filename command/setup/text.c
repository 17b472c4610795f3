#include "command/setup/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/setup/refuse.h"
#include "os/file.h"

struct kept {
    struct kept *next;
    void *allocation;
};

/* Volatile, so that the compiler leaves the list for leak checkers to find. */
static struct kept *volatile all_kept;

void *keep_until_exit(void *allocation)
{
    struct kept *entry = malloc(sizeof *entry);
    if (!allocation || !entry)
        refuse("out of memory");
    *entry = (struct kept){all_kept, allocation};
    all_kept = entry;
    return allocation;
}

const char *text_format(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep_until_exit(length < 0 ? NULL : text);
}

const char *text_between(const char *start, const char *end)
{
    return keep_until_exit(strndup(start, (size_t)(end - start)));
}

const char *text_read(int descriptor, size_t *length)
{
    static char buffer[TEXT_READ_LIMIT];

    for (*length = 0; *length < sizeof buffer;) {
        const ptrdiff_t got = os_read(descriptor, buffer + *length, sizeof buffer - *length);
        if (got < 0)
            return NULL;
        if (got == 0)
            return text_between(buffer, buffer + *length);
        *length += (size_t)got;
    }
    errno = EFBIG;
    return NULL;
}

bool text_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && text_equal(text + strlen(text) - strlen(end), end);
}

const char *text_after_byte_order_mark(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return text_starts_with(text, mark) ? text + strlen(mark) : text;
}

const char *text_next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static bool is_continued(const char *line, const char *end)
{
    while (end > line && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    return end > line && end[-1] == '\\' && (end - 1 == line || end[-2] != '\\');
}

const char *text_next_statement(const char *line)
{
    const char *next = text_next_line(line);
    for (; *next && is_continued(line, next); next = text_next_line(line))
        line = next;
    return next;
}

bool text_line_is(const char *text, const char *words)
{
    static const char blanks[] = " \t\r\v\f";

    text += strspn(text, blanks);
    if (!text_starts_with(text, words))
        return false;
    text += strlen(words);
    text += strspn(text, blanks);
    return *text == '\n' || *text == '\0';
}

const char *text_trimmed_line(const char *text)
{
    const char *end = text_next_line(text);
    while (text < end && isspace((unsigned char)*text))
        text++;
    while (text < end && isspace((unsigned char)end[-1]))
        end--;
    return text_between(text, end);
}

const char *text_normalized(const char *text)
{
    char *normalized = keep_until_exit(calloc(strlen(text) + 1, 1));
    for (char *to = normalized; *text; text++)
        if (!strchr(" \t\"'", *text))
            *to++ = (char)tolower((unsigned char)*text);
    return normalized;
}
