#include "command/common/watch.h"

#include "command/common/bytes.h"
#include "command/common/report.h"
#include "os/process.h"

enum {
    /* The fingerprint takes one byte of each so many, which costs next to nothing. */
    STRIDE = 251,
    REREAD_BYTES = 128 * 1024,
    APPEND_WAITS = 20,
    APPEND_WAIT_MS = 10,
};

void watch_from(struct watch *watch, uint64_t position)
{
    watch->start = watch->end = position;
    watch->fingerprint = 0;
}

void watch_add(struct watch *watch, const uint8_t *data, size_t length)
{
    uint64_t fingerprint = watch->fingerprint;

    for (size_t i = (size_t)((STRIDE - watch->end % STRIDE) % STRIDE); i < length; i += STRIDE)
        fingerprint = 9 * fingerprint + data[i];
    watch->fingerprint = fingerprint;
    watch->end += length;
}

static bool reads_the_same(const struct watch *watch, int file)
{
    struct bytes buffer = {allocate(REREAD_BYTES, 1), REREAD_BYTES};
    struct watch again;

    watch_from(&again, watch->start);
    for (bool goes_on = os_seek(file, watch->start); goes_on && again.end < watch->end;) {
        const uint64_t left = watch->end - again.end;
        const ptrdiff_t count =
            os_read(file, buffer.data, left < buffer.length ? (size_t)left : buffer.length);
        goes_on = count > 0;
        if (goes_on)
            watch_add(&again, buffer.data, (size_t)count);
    }
    bytes_free(&buffer);
    return again.end == watch->end && again.fingerprint == watch->fingerprint;
}

static bool was_written_in_place(const struct os_facts *before, const struct os_facts *now)
{
    return now->size == before->size && now->written != before->written;
}

enum change watch_verdict(const struct watch *watch, int file, bool ended_early)
{
    const struct os_facts *before = &watch->facts;
    struct os_facts now;

    /* Files in /proc claim to be empty, whatever they hold. */
    if (before->kind != OS_REGULAR || !os_look_at_file(file, &now) || before->size + now.size == 0)
        return UNCHANGED;
    /* An append moves the time first, and the size a moment later. */
    for (int wait = 0; wait < APPEND_WAITS && was_written_in_place(before, &now); wait++) {
        os_pause(APPEND_WAIT_MS);
        (void)os_look_at_file(file, &now);
    }
    if (now.size < before->size)
        return SHRUNK;
    /* Files in /sys claim more than they hold, so an early end alone proves nothing. */
    if (was_written_in_place(before, &now) || (ended_early && now.size != before->size))
        return REWRITTEN;
    if (now.size == before->size && now.touched == before->touched)
        return UNCHANGED;
    /* Only the contents tell growth, or a new name, from a longer file copied over this one. */
    return reads_the_same(watch, file) ? UNCHANGED : REWRITTEN;
}
