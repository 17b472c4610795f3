/* What `raw` must know of a cipher, beyond the sizes that it advertises to stock programs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum tag_style {
    NO_TAG,
    TAG_CUT,      /* any leading part of the full tag */
    TAG_DECLARED, /* its length is an input, and comes first */
    TAG_FIXED,
};

struct mode {
    const char *name;
    bool pads, needs_whole_blocks, has_sectors;
    bool takes_one_update;
    uint64_t longest;       /* the text's limit in bytes, or 0 */
    const char *for_longer; /* what to do about it */
    bool has_default_iv;
    enum tag_style tag;
    bool declares_text_length;
    /* The tag comes before the text, and associated data is a list of strings. */
    bool is_siv;
};

struct cipher_facts {
    char name[32];
    const struct mode *mode;
    size_t key_length, iv_length, block_size;
    bool has_other_key_lengths, is_threefish, is_twofish;
};

/* Takes any of a cipher's names, and refuses an unknown one. */
struct cipher_facts look_up_cipher(const char *name);
