#include "command/common/quote.h"

#include <string.h>

#include "os/terminal.h"

bool is_printable(const char *string)
{
    for (size_t length; (length = os_printable_length(string)) > 0;)
        string += length;
    return *string == '\0';
}

static void add_escape(struct text *text, char byte)
{
    static const char controls[] = "\a\b\t\n\v\f\r", letters[] = "abtnvfr";
    const char *control = strchr(controls, byte);

    if (control)
        text_print(text, "\\%c", letters[control - controls]);
    else
        text_print(text, "\\%03o", (unsigned char)byte);
}

/* Alternates between '...' for what is printable and $'...' for what is not. */
static void add_single_quoted(struct text *text, const char *string)
{
    bool escaping = false;

    text_add(text, "'");
    while (*string) {
        const size_t length = os_printable_length(string);
        if (*string == '\'') {
            text_add(text, "'\\''");
        } else if (length > 0) {
            text_add(text, escaping ? "''" : "");
            text_add_bytes(text, string, length);
        } else {
            text_add(text, escaping ? "" : "'$'");
            add_escape(text, *string);
        }
        escaping = length == 0;
        string += escaping ? 1 : length;
    }
    text_add(text, "'");
}

void add_quoted(struct text *text, const char *string)
{
    const bool simple = *string && is_printable(string) && !strpbrk(string, "!\"$&()*;<=>?[\\^`|");

    if (simple && !strpbrk(string, " ':") && !strchr("#~", *string))
        text_add(text, string);
    else if (simple && strchr(string, '\''))
        text_print(text, "\"%s\"", string);
    else
        add_single_quoted(text, string);
}

const char *quoted(const char *string)
{
    static _Thread_local char buffer[256];
    struct text text = text_in(buffer, sizeof buffer);

    add_quoted(&text, string);
    return buffer;
}
