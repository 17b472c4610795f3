#include "command/common/text.h"

#include <ctype.h>
#include <string.h>

struct text text_in(char *buffer, size_t size)
{
    *buffer = '\0';
    return (struct text){buffer, 0, size - 1};
}

static size_t fitting(const struct text *text, size_t length)
{
    const size_t left = text->room - text->length;
    return length < left ? length : left;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
    length = fitting(text, length);
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_print_list(struct text *text, const char *format, va_list arguments)
{
    const int length =
        vsnprintf(text->data + text->length, text->room - text->length + 1, format, arguments);
    text->length += length > 0 ? fitting(text, (size_t)length) : 0;
}

void text_print(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_print_list(text, format, arguments);
    va_end(arguments);
}

bool skip_word(const char **string, const char *word)
{
    const char *rest = *string;

    for (; *word; word++, rest++)
        if (tolower((unsigned char)*rest) != tolower((unsigned char)*word))
            return false;
    *string = rest;
    return true;
}

bool is_word(const char *string, const char *word)
{
    return skip_word(&string, word) && *string == '\0';
}
