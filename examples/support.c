#include "support.h"

#include <errno.h>
#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

/* ERR_print_errors_fp() would end a Windows program that does not include openssl/applink.c. */
static int print_error(const char *line, size_t length, void *unused)
{
    (void)unused;
    return fwrite(line, 1, length, stderr) == length;
}

/* Windows would otherwise change line ends, and stop reading at a Ctrl-Z. */
static void make_binary(FILE *stream)
{
#ifdef _WIN32
    require(_setmode(_fileno(stream), _O_BINARY) != -1, "cannot use binary mode");
#else
    (void)stream;
#endif
}

void give_up(const char *message)
{
    (void)fprintf(stderr, "%s\n", message);
    ERR_print_errors_cb(print_error, NULL);
    exit(EXIT_FAILURE);
}

struct bytes parse_hex(const char *text)
{
    long length = 0;
    unsigned char *data = *text ? OPENSSL_hexstr2buf(text, &length) : NULL;
    return (struct bytes){data, data ? (size_t)length : 0};
}

unsigned long long parse_number(const char *text)
{
    char *end = NULL;
    errno = 0;
    const unsigned long long number = strtoull(text, &end, 10);
    require(*text >= '0' && *text <= '9' && *end == '\0' && errno == 0, "expected a number");
    return number;
}

struct bytes read_input(void)
{
    struct bytes input = {NULL, 0};
    make_binary(stdin);
    for (size_t room = 4096;; room *= 2) {
        require(room <= INT_MAX, "the input is too long");
        input.data = OPENSSL_clear_realloc(input.data, input.length, room);
        require(input.data, "out of memory");
        input.length += fread(input.data + input.length, 1, room - input.length, stdin);
        require(!ferror(stdin), "cannot read the input");
        if (input.length < room)
            return input;
    }
}

void write_output(const unsigned char *data, size_t length)
{
    make_binary(stdout);
    require(fwrite(data, 1, length, stdout) == length && fflush(stdout) == 0, "cannot write");
}

void print_hex(const unsigned char *data, size_t length)
{
    for (size_t i = 0; i < length; i++)
        printf("%02x", data[i]);
    require(printf("\n") > 0 && fflush(stdout) == 0, "cannot write");
}

void free_bytes(struct bytes bytes)
{
    OPENSSL_clear_free(bytes.data, bytes.length);
}
