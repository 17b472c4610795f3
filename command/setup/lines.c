#include "command/setup/lines.h"

#include <ctype.h>
#include <string.h>

#include "command/common/report.h"
#include "os/terminal.h"

const char *formatted(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail(NULL, "out of memory");
    return text;
}

const char *between(const char *start, const char *end)
{
    return formatted("%.*s", (int)(end - start), start);
}

/* Text pasted from a web page often has no-break spaces, which OpenSSL takes for part of a name. */
const char *shown(const char *text)
{
    const size_t size = QUOTED_GROWTH * strlen(text) + 1;
    struct text result = text_in(allocate(size, 1), size);

    while (*text) {
        const size_t length = os_printable_length(text);
        if (skip_word(&text, "\xc2\xa0")) {
            text_add(&result, "<no-break space>");
        } else if (length == 0) {
            text_print(&result, "\\%03o", (unsigned char)*text++);
        } else {
            text_add_bytes(&result, text, length);
            text += length;
        }
    }
    return result.data;
}

bool is_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

const char *after_byte_order_mark(const char *text)
{
    (void)skip_word(&text, UTF8_MARK);
    return text;
}

const char *next_line(const char *line)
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

const char *next_statement(const char *line)
{
    const char *next = next_line(line);
    for (; *next && is_continued(line, next); next = next_line(line))
        line = next;
    return next;
}

const char *trimmed_line(const char *text)
{
    const char *end = next_line(text);
    while (text < end && isspace((unsigned char)*text))
        text++;
    while (text < end && isspace((unsigned char)end[-1]))
        end--;
    return between(text, end);
}
