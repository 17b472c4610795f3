/* Where the result goes. A file appears under its name only once it is whole and on disk. */
#pragma once

#include "command/common/controls.h"
#include "os/draft.h"
#include "os/file.h"

/* What becomes of a regular file that already has the output's name. */
enum existing {
    EXISTING_NEEDS_FORCE,
    EXISTING_IS_REPLACED,
    EXISTING_ALWAYS_STAYS,
};

struct output {
    const char *name; /* for messages */
    int file;
    struct os_facts facts;
    bool is_terminal;

    struct os_draft draft; /* has no target when writing directly */
    enum existing existing;
    bool replaces, is_in_place;
    struct os_facts old; /* of the file that is replaced */
    uint64_t written, flushed;

    /* The caller may set these. */
    bool refuses_controls; /* on a terminal */
    bool keeps_old_file;   /* under another name, since the input was an empty pipe */
    struct control_scan scan;
};

/*
 * Refuses an output that would destroy `source`, a file that the command reads, which may be NULL
 * or "-". Here and below, a `path` that is NULL or "-" is standard output.
 */
void output_protect(const char *path, const char *source, const char *role);

void output_open(struct output *output, const char *path, enum existing existing);

/*
 * Replaces the input, which `facts` describe, unless it changes meanwhile. The file keeps its
 * owner, its permissions and its age, but for two seconds.
 */
void output_open_in_place(struct output *output, const char *path, const struct os_facts *facts);

/* Gives an output that is no secret the permissions of the file it replaces, or the usual ones. */
void output_publish(struct output *output);

/* Refuses to write to a terminal. `what` names the data, as in "a key". */
void output_refuse_terminal(const struct output *output, const char *what);

/* Whether the output is a draft, so that a failure takes back all that was written. */
bool output_is_provisional(const struct output *output);

/* Whether the file at `path` is the one being written, or the one that it will replace. */
bool output_is_at(const struct output *output, const char *path, const struct os_facts *facts);
/* This needs no facts, since on Windows a draft cannot be looked at. */
bool output_has_draft_at(const struct output *output, const char *path);

void output_write(struct output *output, const void *data, size_t length);
void output_commit(struct output *output);
void output_abandon(struct output *output);
