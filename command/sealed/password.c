#include "command/sealed/password.h"

#include "command/common/report.h"
#include "os/process.h"
#include "os/terminal.h"

enum {
    MAX_PASSWORD = 1023,
    /* A line has as much room as a terminal's, so that a password past the limit is not cut. */
    MAX_LINE = 4096,
    MAX_PROMPT = 1024,
};

static void accept_password(struct bytes *password, const char *source, const char *prefix)
{
    if (memchr(password->data, '\0', password->length) || bytes_start_with(password, "\xff\xfe") ||
        bytes_start_with(password, "\xfe\xff"))
        refuse(source,
               "the password has a NUL byte or is in UTF-16; save it as UTF-8, or use "
               "%skey-file for binary data",
               prefix);
    if (bytes_start_with(password, UTF8_MARK)) {
        password->length -= strlen(UTF8_MARK);
        memmove(password->data, password->data + strlen(UTF8_MARK), password->length);
        OPENSSL_cleanse(password->data + password->length, strlen(UTF8_MARK));
    }
    if (password->length == 0)
        refuse(source, "the password is empty%s", source ? "; put it on the first line" : "");
    if (password->length > MAX_PASSWORD)
        refuse(source, "a password has at most %d bytes; for a longer secret use %skey-file",
               MAX_PASSWORD, prefix);
}

/* The line's LF, if it has one, lies just past its length. */
static void drop_line_end(struct bytes *line)
{
    if (line->length > 0 && memcmp(line->data + line->length - 1, "\r\n", 2) == 0)
        line->length--;
}

struct bytes read_password(struct input *file, const char *prefix)
{
    struct bytes line = {allocate(MAX_LINE + 1, 1), 0};

    /* Each read takes one byte, since a pipe's writer may stay open after the line. */
    while (line.length < MAX_LINE && input_read(file, line.data + line.length, 1) == 1 &&
           line.data[line.length] != '\n')
        line.length++;
    input_check(file);
    drop_line_end(&line);
    accept_password(&line, file->name, prefix);
    return line;
}

struct bytes read_password_variable(const char *name, const char *prefix)
{
    char *value = os_take_variable(name);

    /* After the slip `--password-env $PW`, the name is the password, and must not be shown. */
    if (!value)
        refuse(name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '\0' ? name : NULL,
               "the variable is not set; %spassword-env takes the name of an exported variable, "
               "with no $",
               prefix);
    if (*value == '\0')
        refuse(name, "the variable is empty");
    const size_t line_length = strcspn(value, "\n");
    struct bytes line = {(uint8_t *)value, line_length};
    if (value[line_length + strspn(value + line_length, "\r\n")] != '\0')
        refuse(name, "the variable has text after a line end; a password is one line");
    drop_line_end(&line);
    accept_password(&line, name, prefix);
    return line;
}

static struct bytes ask(const char *purpose, const char *question, const char *prefix)
{
    char *line = allocate(MAX_LINE + 1, 1), buffer[MAX_PROMPT];
    struct text prompt = text_in(buffer, sizeof buffer);

    text_print(&prompt, "[%s] %s", purpose, question);
    const ptrdiff_t length = os_ask(prompt.data, line, MAX_LINE + 1);
    if (length < 0)
        fail(NULL, "no password was entered");
    struct bytes password = {(uint8_t *)line, (size_t)length};
    accept_password(&password, NULL, prefix);
    return password;
}

struct bytes ask_password(const char *purpose, bool twice, const char *prefix)
{
    const struct bytes password = ask(purpose, "Password: ", prefix);

    if (twice) {
        struct bytes again = ask(purpose, "The same password again: ", prefix);
        if (again.length != password.length ||
            CRYPTO_memcmp(again.data, password.data, again.length) != 0)
            fail(NULL, "the two passwords differ; try again");
        bytes_free(&again);
    }
    return password;
}
