/* Error handling and input, which the examples share so that each shows only its own subject. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct bytes {
    unsigned char *data;
    size_t length;
};

/* Prints the message and OpenSSL's errors, and exits. */
_Noreturn void give_up(const char *message);

static inline void require(bool ok, const char *message)
{
    if (!ok)
        give_up(message);
}

/* `data` is NULL if the text is empty or is not hex. */
struct bytes parse_hex(const char *text);
unsigned long long parse_number(const char *text);

/* All of standard input. It is short enough for an int. */
struct bytes read_input(void);

void write_output(const unsigned char *data, size_t length);
void print_hex(const unsigned char *data, size_t length);
void free_bytes(struct bytes bytes);
