/* The input that a front end holds back, in a buffer that grows. */
#include "tests/proofs/model/message.h"

#include "library/layer/held.c"

NO_STATE;
FAULT("held_reserve", "more + MAX_GROWTH", "more");

void *CRYPTO_realloc(void *old, size_t size, const char *file, int line)
{
    return size < TOO_LONG && nondet_bool() ? any_bytes(size) : NULL;
}

void *CRYPTO_clear_realloc(void *old, size_t old_size, size_t size, const char *file, int line)
{
    if (old)
        touches(old, old_size);
    return CRYPTO_realloc(old, size, file, line);
}

enum reason message_check(struct message *message, uint64_t size, bool is_whole)
{
    return nondet_bool() ? ALL_WELL : TEXT_TOO_LONG;
}

enum reason message_update(struct message *message, uint8_t *out, const uint8_t *in, size_t length)
{
    transforms(out, in, length);
    return message_check(message, length, false);
}

static bool is_sound(const struct held *held)
{
    const size_t most = message_has(&message, SEINE_TRAIT_ONE_UPDATE)     ? TOO_LONG
                        : message_has(&message, SEINE_TRAIT_WHOLE_BLOCKS) ? BLOCK
                                                                          : 0;
    if (!held->data)
        return held->length == 0 && held->room == 0;
    return held->length <= most && held->length + MAX_GROWTH <= held->room &&
           FITS(held->data, held->room);
}

int main(void)
{
    const size_t length = any_length(), room = any_length();
    struct held held = {room > 0 ? any_bytes(room) : NULL, any_length(), room};

    use_any_message();
    ASSUME(is_sound(&held));
    uint8_t *out = any_bytes(held_ready(&held, &message, length));
    if (held_update(&held, &message, out, any_bytes(length), length) == ALL_WELL) {
        REQUIRE(is_sound(&held));
        POSSIBLE(held.room > room && length > UINT32_MAX);
    }
}
