#include "command/common/secret.h"

#include "command/common/report.h"

enum {
    MAX_KEY_FILE = 1024 * 1024,
};

void open_secret(struct input *file, const char *path, const char *const inputs[])
{
    struct os_facts secret, input;

    /* This test comes before opening the file, which would wait on a FIFO. */
    for (; *inputs && look_at_input(path, &secret); inputs++)
        if (look_at_input(*inputs, &input) && os_is_same_file(&secret, &input))
            refuse(path, "this is also the input; keep the secret in a file of its own");
    input_open(file, path);
}

struct bytes read_key(struct input *file)
{
    struct bytes key = {allocate(MAX_KEY_FILE + 1, 1), 0};

    key.length = input_read(file, key.data, MAX_KEY_FILE + 1);
    input_check(file);
    if (key.length == 0)
        refuse(file->name, "the key file is empty");
    if (key.length > MAX_KEY_FILE)
        refuse(file->name, "a key file has at most 1 MiB; is this the right file?");
    return key;
}

struct bytes read_key_file(const char *path, const char *const inputs[])
{
    struct input file;

    open_secret(&file, path, inputs);
    const struct bytes key = read_key(&file);
    input_close(&file);
    return key;
}
