#include "command/common/controls.h"

/* The controls from 80 to 9F count both as lone bytes and in UTF-8, where C2 precedes them. */
static bool is_control(const struct control_scan *scan, uint8_t byte)
{
    if (byte >= 0x80)
        return byte <= 0x9f && (scan->continuations == 0 || scan->previous == 0xc2);
    return byte == 0x7f || (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r');
}

static unsigned continuations_after(const struct control_scan *scan, uint8_t byte)
{
    if ((byte & 0xc0) == 0x80)
        return scan->continuations > 0 ? scan->continuations - 1 : 0;
    return byte > 0xf4 ? 0 : byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : byte >= 0xc2;
}

bool has_controls(struct control_scan *scan, const uint8_t *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (is_control(scan, text[i]))
            return true;
        *scan = (struct control_scan){text[i], continuations_after(scan, text[i])};
    }
    return false;
}
