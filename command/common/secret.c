#include "command/common/secret.h"

#include <fcntl.h>
#include <openssl/evp.h>
#include <signal.h>
#include <unistd.h>

#include "command/common/input.h"
#include "command/common/report.h"

#define UTF8_MARK "\xef\xbb\xbf"

enum {
    MAX_KEY_FILE = 1024 * 1024,
    MAX_PASSWORD = 1023,
    /* As long as a terminal's line, so that a password past the limit is seen, and not cut. */
    MAX_LINE = 4096,
};

static void open_secret(struct input *file, const char *path, const char *const inputs[])
{
    struct stat secret, input;

    /* Before opening, which would wait on a FIFO. */
    for (; *inputs && look_at_input(path, &secret); inputs++)
        if (look_at_input(*inputs, &input) && is_same_file(&secret, &input))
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
        explicit_bzero(password->data + password->length, strlen(UTF8_MARK));
    }
    if (password->length == 0)
        refuse(source, "the password is empty%s", source ? "; put it on the first line" : "");
    if (password->length > MAX_PASSWORD)
        refuse(source, "a password has at most %d bytes; for a longer secret use --key-file",
               MAX_PASSWORD);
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
    if (line.length > 0 && memcmp(line.data + line.length - 1, "\r\n", 2) == 0)
        line.length--;
    accept_password(&line, path);
    return line;
}

void require_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDWR);
    if (terminal < 0)
        refuse(NULL, "there is no terminal to ask for a password on; use --password-file or "
                     "--key-file");
    close(terminal);
}

static struct bytes ask(const char *prompt)
{
    char *line = allocate(MAX_LINE + 1, 1);
    sigset_t harmless, previous;

    /* libcrypto gives up at nearly any signal, such as the one for the end of a shell's <(...). */
    sigemptyset(&harmless);
    sigaddset(&harmless, SIGCHLD);
    sigaddset(&harmless, SIGCONT);
    sigaddset(&harmless, SIGURG);
    sigprocmask(SIG_BLOCK, &harmless, &previous);
    if (EVP_read_pw_string_min(line, 0, MAX_LINE, prompt, 0) != 0)
        fail(NULL, "no password was entered");
    sigprocmask(SIG_SETMASK, &previous, NULL);
    struct bytes password = {(uint8_t *)line, strlen(line)};
    accept_password(&password, NULL);
    return password;
}

struct bytes ask_password(bool twice)
{
    const struct bytes password = ask("Password: ");

    if (twice) {
        struct bytes again = ask("The same password again: ");
        if (again.length != password.length ||
            CRYPTO_memcmp(again.data, password.data, again.length) != 0)
            fail(NULL, "the two passwords differ; try again");
        bytes_free(&again);
    }
    return password;
}
