/*
 * Follows .include lines before OpenSSL's parser does, which would wait on a FIFO for ever, and
 * follow a loop until it ran out of descriptors.
 */
#ifndef SEINE_SETUP_INCLUDES_H
#define SEINE_SETUP_INCLUDES_H

#include "command/setup/file.h"

struct includes {
    const char *loop; /* the first one, in words; NULL if there is none */
    /* Safe to parse. If there is a loop, the includes are written out, without those that loop. */
    const char *text;
};

/* Reads text as if it were the file's. Refuses an include of a FIFO, a device or the like. */
struct includes includes_follow(const struct file *file, const char *text);

#endif
