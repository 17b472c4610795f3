/*
 * Verifies and decrypts TWINE-EAX messages from many devices, each with its own key.
 *
 *     twine-gateway KEY_FILE < messages
 *
 * Each line of KEY_FILE is a device's 4-byte number and its 16-byte key, as one hex string. Each
 * message is a line of hex: the device's number, a 4-byte big-endian counter, the ciphertext and an
 * 8-byte tag. The number and the counter are the nonce, so a device never repeats a counter.
 * A real gateway also keeps the counters across restarts.
 */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum {
    ID = 4,
    NONCE = 8,
    KEY = 16,
    TAG = 8,
};

struct device {
    uint32_t id;
    uint64_t next_counter;
    unsigned char key[KEY];
};

struct fleet {
    struct device *devices; /* sorted by number */
    size_t count;
};

static uint32_t big_endian(const unsigned char *p)
{
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static int compare_devices(const void *a, const void *b)
{
    const struct device *x = a, *y = b;
    return (x->id > y->id) - (x->id < y->id);
}

/* False at the end of the file. */
static bool read_hex_line(FILE *file, struct bytes *bytes)
{
    char *line = NULL;
    size_t room = 0;
    const bool found = getline(&line, &room, file) >= 0;
    require(!ferror(file), "cannot read");
    if (found) {
        line[strcspn(line, "\r\n")] = '\0';
        *bytes = parse_hex(line);
        OPENSSL_cleanse(line, room);
    }
    free(line);
    return found;
}

static struct fleet read_fleet(const char *path)
{
    struct fleet fleet = {NULL, 0};
    size_t room = 0;
    FILE *file = fopen(path, "r");
    require(file, "cannot open the key file");

    for (struct bytes line; read_hex_line(file, &line); free_bytes(line)) {
        require(line.length == ID + KEY, "each line of the key file must be 40 hex digits");
        if (fleet.count == room) {
            room = 2 * room + 16;
            fleet.devices = OPENSSL_clear_realloc(
                fleet.devices, fleet.count * sizeof(struct device), room * sizeof(struct device));
            require(fleet.devices, "out of memory");
        }
        struct device *device = &fleet.devices[fleet.count++];
        *device = (struct device){.id = big_endian(line.data)};
        memcpy(device->key, line.data + ID, KEY);
    }
    require(fclose(file) == 0 && fleet.count > 0, "the key file has no keys");
    qsort(fleet.devices, fleet.count, sizeof(struct device), compare_devices);
    return fleet;
}

/* Decrypts in place. Returns why the message is refused, or NULL. */
static const char *open_message(EVP_CIPHER_CTX *context, struct fleet fleet, struct bytes message)
{
    if (message.length < NONCE + TAG || message.length > 65535)
        return "malformed";
    const struct device wanted = {.id = big_endian(message.data)};
    struct device *device =
        bsearch(&wanted, fleet.devices, fleet.count, sizeof wanted, compare_devices);
    if (!device)
        return "unknown device";

    /* One context serves every device: init without a cipher only changes the key and the nonce. */
    unsigned char *text = message.data + NONCE, *tag = message.data + message.length - TAG;
    int length, rest;
    if (!EVP_DecryptInit_ex2(context, NULL, device->key, message.data, NULL) ||
        !EVP_DecryptUpdate(context, text, &length, text, (int)(tag - text)) ||
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG, tag) <= 0 ||
        !EVP_DecryptFinal_ex(context, text + length, &rest))
        return "not authentic";

    /* After the tag, so that a forgery cannot move the counter. */
    const uint32_t counter = big_endian(message.data + ID);
    if (counter < device->next_counter)
        return "replayed";
    device->next_counter = (uint64_t)counter + 1;
    return NULL;
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: twine-gateway KEY_FILE < messages");
    const struct fleet fleet = read_fleet(argv[1]);
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "TWINE-128-EAX", NULL);
    require(cipher, "Seine is not active");
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    require(context && EVP_DecryptInit_ex2(context, cipher, NULL, NULL, NULL), "cannot start");

    for (struct bytes message; read_hex_line(stdin, &message); free_bytes(message)) {
        const char *refusal = open_message(context, fleet, message);
        if (refusal) {
            printf("refused: %s\n", refusal);
            ERR_clear_error();
        } else {
            printf("device %08x: ", big_endian(message.data));
            print_hex(message.data + NONCE, message.length - NONCE - TAG);
        }
    }
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_free(cipher);
    OPENSSL_clear_free(fleet.devices, fleet.count * sizeof(struct device));
    return 0;
}
