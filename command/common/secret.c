#include "command/common/secret.h"

#include "command/common/input.h"
#include "command/common/report.h"
#include "os/process.h"
#include "os/terminal.h"

enum {
    MAX_KEY_FILE = 1024 * 1024,
    MAX_PASSWORD = 1023,
    /* As long as a terminal's line, so that a password past the limit is seen, and not cut. */
    MAX_LINE = 4096,
    MAX_PROMPT = 1024,
};

static void open_secret(struct input *file, const char *path, const char *const inputs[])
{
    struct os_facts secret, input;

    /* Before opening, which would wait on a FIFO. */
    for (; *inputs && look_at_input(path, &secret); inputs++)
        if (look_at_input(*inputs, &input) && os_is_same_file(&secret, &input))
            refuse(path, "this is also the input; keep the secret in a file of its own");
    input_open(file, path);
}

struct bytes read_key_file(const char *path, const char *const inputs[])
{
    struct bytes key = {allocate(MAX_KEY_FILE + 1, 1), 0};
    struct input file;

    open_secret(&file, path, inputs);
    key.length = input_read(&file, key.data, MAX_KEY_FILE + 1);
    input_check(&file);
    input_close(&file);
    if (key.length == 0)
        refuse(path, "the key file is empty");
    if (key.length > MAX_KEY_FILE)
        refuse(path, "a key file has at most 1 MiB; is this the right file?");
    return key;
}

static bool starts_with(const struct bytes *text, const char *start)
{
    return text->length >= strlen(start) && memcmp(text->data, start, strlen(start)) == 0;
}

static void accept_password(struct bytes *password, const char *source)
{
    if (memchr(password->data, '\0', password->length) || starts_with(password, "\xff\xfe") ||
        starts_with(password, "\xfe\xff"))
        refuse(source, "the password has a NUL byte or is in UTF-16; save it as UTF-8, or use "
                       "--key-file for binary data");
    if (starts_with(password, UTF8_MARK)) {
        password->length -= strlen(UTF8_MARK);
        memmove(password->data, password->data + strlen(UTF8_MARK), password->length);
        OPENSSL_cleanse(password->data + password->length, strlen(UTF8_MARK));
    }
    if (password->length == 0)
        refuse(source, "the password is empty%s", source ? "; put it on the first line" : "");
    if (password->length > MAX_PASSWORD)
        refuse(source, "a password has at most %d bytes; for a longer secret use --key-file",
               MAX_PASSWORD);
}

/* The line's LF, if it has one, lies just past its length. */
static void drop_line_end(struct bytes *line)
{
    if (line->length > 0 && memcmp(line->data + line->length - 1, "\r\n", 2) == 0)
        line->length--;
}

struct bytes read_password_file(const char *path, const char *const inputs[])
{
    struct bytes line = {allocate(MAX_LINE + 1, 1), 0};
    struct input file;

    /* Byte by byte, since a pipe's writer may stay open after the first line. */
    open_secret(&file, path, inputs);
    while (line.length < MAX_LINE && input_read(&file, line.data + line.length, 1) == 1 &&
           line.data[line.length] != '\n')
        line.length++;
    input_check(&file);
    input_close(&file);
    drop_line_end(&line);
    accept_password(&line, path);
    return line;
}

struct bytes read_password_variable(const char *name)
{
    char *value = os_take_variable(name);

    /* After the slip `--password-env $PW`, the name is the password, and must not be shown. */
    if (!value)
        refuse(name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '\0' ? name : NULL,
               "the variable is not set; --password-env takes the name of an exported variable, "
               "with no $");
    if (*value == '\0')
        refuse(name, "the variable is empty");
    const size_t line_length = strcspn(value, "\n");
    struct bytes line = {(uint8_t *)value, line_length};
    if (value[line_length + strspn(value + line_length, "\r\n")] != '\0')
        refuse(name, "the variable has text after a line end; a password is one line");
    drop_line_end(&line);
    accept_password(&line, name);
    return line;
}

static struct bytes ask(const char *purpose, const char *question)
{
    char *line = allocate(MAX_LINE + 1, 1), buffer[MAX_PROMPT];
    struct text prompt = text_in(buffer, sizeof buffer);

    text_print(&prompt, "[%s] %s", purpose, question);
    const ptrdiff_t length = os_ask(prompt.data, line, MAX_LINE + 1);
    if (length < 0)
        fail(NULL, "no password was entered");
    struct bytes password = {(uint8_t *)line, (size_t)length};
    accept_password(&password, NULL);
    return password;
}

struct bytes ask_password(const char *purpose, bool twice)
{
    const struct bytes password = ask(purpose, "Password: ");

    if (twice) {
        struct bytes again = ask(purpose, "The same password again: ");
        if (again.length != password.length ||
            CRYPTO_memcmp(again.data, password.data, again.length) != 0)
            fail(NULL, "the two passwords differ; try again");
        bytes_free(&again);
    }
    os_stop_asking();
    return password;
}
