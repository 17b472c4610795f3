#include "command/common/hex.h"

#include <openssl/crypto.h>
#include <string.h>

#include "command/common/text.h"

#define SPACES " \t\r\n"

bool hex_decode(uint8_t *bytes, const char *digits, size_t byte_count)
{
    for (size_t i = 0; i < byte_count; i++) {
        const int high = OPENSSL_hexchar2int(digits[2 * i]);
        const int low = high < 0 ? -1 : OPENSSL_hexchar2int(digits[2 * i + 1]);
        if (low < 0)
            return false;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

bool hex_parse(uint8_t *bytes, size_t *length, const char *text)
{
    text += strspn(text, SPACES);
    skip_word(&text, "0x");
    for (*length = 0;; ++*length, text += 2) {
        text += strspn(text, SPACES ":");
        if (*text == '\0')
            return true;
        if (!hex_decode(bytes + *length, text, 1))
            return false;
    }
}
