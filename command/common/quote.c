#include "command/common/quote.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* The process stays in the C locale, where strcasecmp takes I for i. */
static locale_t users_locale;

static void load_users_locale(void)
{
    users_locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
}

/* The bytes in the first character, or 0 if it is not printable. */
static size_t printable_length(const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    mbstate_t state = {0};
    wchar_t character;

    pthread_once(&once, load_users_locale);
    const locale_t previous = uselocale(users_locale);
    const size_t available = strnlen(text, 8);
    const size_t length = mbrtowc(&character, text, available, &state);
    const bool printable = length <= available && iswprint((wint_t)character);
    uselocale(previous);
    return printable ? length : 0;
}

bool is_printable(const char *text)
{
    for (size_t length; (length = printable_length(text)) > 0;)
        text += length;
    return *text == '\0';
}

static void write_escape(FILE *stream, char byte)
{
    static const char controls[] = "\a\b\t\n\v\f\r", letters[] = "abtnvfr";
    const char *control = strchr(controls, byte);

    if (control)
        (void)fprintf(stream, "\\%c", letters[control - controls]);
    else
        (void)fprintf(stream, "\\%03o", (unsigned char)byte);
}

/* Alternates between '...' for what is printable and $'...' for what is not. */
static void write_single_quoted(FILE *stream, const char *text)
{
    bool escaping = false;

    (void)fputc('\'', stream);
    while (*text) {
        const size_t length = printable_length(text);
        if (*text == '\'') {
            (void)fputs("'\\''", stream);
        } else if (length > 0) {
            (void)fprintf(stream, "%s%.*s", escaping ? "''" : "", (int)length, text);
        } else {
            (void)fputs(escaping ? "" : "'$'", stream);
            write_escape(stream, *text);
        }
        escaping = length == 0;
        text += escaping ? 1 : length;
    }
    (void)fputc('\'', stream);
}

void write_quoted(FILE *stream, const char *text)
{
    const bool simple = *text && is_printable(text) && !strpbrk(text, "!\"$&()*;<=>?[\\^`|");

    if (simple && !strpbrk(text, " ':") && !strchr("#~", *text))
        (void)fputs(text, stream);
    else if (simple && strchr(text, '\''))
        (void)fprintf(stream, "\"%s\"", text);
    else
        write_single_quoted(stream, text);
}

const char *quoted(const char *text)
{
    static _Thread_local char buffer[256];
    FILE *stream = fmemopen(buffer, sizeof buffer - 1, "w");

    if (!stream)
        return "that";
    write_quoted(stream, text);
    (void)fclose(stream);
    return buffer;
}
