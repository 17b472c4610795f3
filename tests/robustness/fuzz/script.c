/* Turns the fuzzer's input into choices, lengths and buffers. */
#include "tests/robustness/fuzz/script.h"

#include <stdlib.h>

enum {
    MAX_STEPS = 40
};

bool next_step(struct script *script)
{
    while (script->buffer_count > 0)
        free(script->buffers[--script->buffer_count]);
    return script->input_left > 0 && script->steps++ < MAX_STEPS;
}

unsigned choose(struct script *script, unsigned choices)
{
    if (script->input_left == 0)
        return 0;
    script->input_left--;
    return *script->input++ % choices;
}

size_t choose_length(struct script *script, size_t most)
{
    /* Mostly short, and often whole blocks or one byte away from them. */
    static const size_t units[] = {1, 1, 1, 1, 8, 16, 16, 32, 64, 128, 128, 1, 8, 16, 128, 4096};
    const unsigned shape = choose(script, 256);
    const size_t unit = units[shape % 16], count = choose(script, shape % 16 < 11 ? 34 : 256);
    const size_t beside = shape / 16 == 15 ? unit - 1 : shape / 16 == 14;
    /* Threads start only for most of a tree's longest text, which chance would seldom give. */
    const size_t wanted = shape / 16 == 13 ? most - count : (count * unit + beside) % (most + 1);
    const size_t length = min_size(wanted, script->bytes_left);

    script->bytes_left -= length;
    return length;
}

uint8_t *blank_buffer(struct script *script, size_t length)
{
    /* AddressSanitizer lets a byte of an empty allocation be used, so that one is a buffer's end.
     */
    uint8_t *buffer = calloc(length ? length : 1, 1);
    require(script, buffer && script->buffer_count < MAX_STEP_BUFFERS, "the fuzzer has memory");
    script->buffers[script->buffer_count++] = buffer;
    return length ? buffer : buffer + 1;
}

static const uint8_t *noise(void)
{
    static uint8_t bytes[MAX_TREE_TEXT + 256];
    static uint64_t state = 1;
    for (size_t i = state == 1 ? 0 : sizeof bytes; i < sizeof bytes; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        bytes[i] = (uint8_t)(state >> 56);
    }
    return bytes;
}

uint8_t *choose_bytes(struct script *script, size_t length)
{
    uint8_t *buffer = blank_buffer(script, length);
    const unsigned pattern = choose(script, 256);

    /* Runs of one byte make counters wrap, and the halves of an XTS key equal. */
    if (pattern < 224)
        return memcpy(buffer, noise() + pattern % 8, length);
    memset(buffer, pattern < 232 ? 0 : 0xff, length);
    if (pattern >= 240 && length > 0)
        buffer[length - 1] = (uint8_t)(pattern * 8);
    return buffer;
}
