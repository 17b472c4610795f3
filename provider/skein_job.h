/*
 * One Skein computation and its parameters. The digests, MACs, KDFs and stream ciphers are all
 * thin layers over this. Functions that return int return 0 with an error raised.
 */
#pragma once

#include "impl/skein/output.h"
#include "impl/skein/tree.h"
#include "provider/memory.h"
#include "provider/params.h"

enum skein_argument {
    SKEIN_CUSTOM,
    SKEIN_PUBLIC_KEY,
    SKEIN_KEY_ID,
    SKEIN_NONCE,
    SKEIN_ARGUMENTS,
};

enum skein_phase {
    SKEIN_WAITING, /* for data; parameters may still change */
    SKEIN_ABSORBING,
    SKEIN_READING,
    SKEIN_FINISHED,
};

struct skein_job {
    const struct provider *provider;
    const struct skein_plan *plan;
    const char *name;

    struct skein_chain keyed;
    uint64_t output_bits;
    struct skein_shape shape; /* a field that is zero has not been given */
    struct owned_bytes arguments[SKEIN_ARGUMENTS];
    unsigned final_bits;
    size_t threads;

    /* The state after the key, configuration and arguments, kept for the next message. */
    struct skein_chain start;
    bool start_is_current;

    enum skein_phase phase;
    union {
        struct ubi message;
        struct skein_output output;
    };
    struct skein_tree *tree; /* once a message has begun in tree mode */
    size_t tree_size;
};

/* Rows for the tables of params.h. Their setters take a context that starts with the job. */
#define SKEIN_COMMON_PARAMS(ROW)                                                                   \
    ROW(OSSL_PARAM_octet_string(SEINE_PARAM_CUSTOM, NULL, 0), skein_job_set_custom)                \
    ROW(OSSL_PARAM_octet_string(SEINE_PARAM_PUBLIC_KEY, NULL, 0), skein_job_set_public_key)        \
    ROW(OSSL_PARAM_octet_string(SEINE_PARAM_KEY_ID, NULL, 0), skein_job_set_key_id)                \
    ROW(OSSL_PARAM_octet_string(SEINE_PARAM_NONCE, NULL, 0), skein_job_set_nonce)                  \
    ROW(OSSL_PARAM_uint(SEINE_PARAM_THREADS, NULL), skein_job_set_threads)
#define SKEIN_SHAPE_PARAMS(ROW)                                                                    \
    ROW(OSSL_PARAM_uint(SEINE_PARAM_TREE_LEAF, NULL), skein_job_set_leaf)                          \
    ROW(OSSL_PARAM_uint(SEINE_PARAM_TREE_FANOUT, NULL), skein_job_set_fanout)                      \
    ROW(OSSL_PARAM_uint(SEINE_PARAM_TREE_HEIGHT, NULL), skein_job_set_height)
#define SKEIN_FINAL_BITS_PARAM(ROW)                                                                \
    ROW(OSSL_PARAM_uint(SEINE_PARAM_FINAL_BITS, NULL), skein_job_set_final_bits)

param_setter skein_job_set_custom, skein_job_set_public_key, skein_job_set_key_id,
    skein_job_set_nonce, skein_job_set_threads, skein_job_set_leaf, skein_job_set_fanout,
    skein_job_set_height, skein_job_set_final_bits;

/* For a parameter outside the table: fails on a part of a shape, which is then a fixed one. */
int skein_job_check_is_no_shape(const struct skein_job *job, const OSSL_PARAM *param);

static inline bool skein_job_uses_tree(const struct skein_job *job)
{
    return job->shape.leaf || job->shape.fanout || job->shape.height;
}

/* For a job that is all zeros. */
void skein_job_init(struct skein_job *job, const struct provider *provider, const char *name,
                    size_t state_size, struct skein_shape shape);

/* After the job was copied: gives it storage of its own. On failure it may only be cleared. */
int skein_job_unshare(struct skein_job *job);

/* Frees what the job owns, and forgets the arguments. */
void skein_job_clear(struct skein_job *job);

/* Fails if data has come, which `what` had to precede. */
int skein_job_check_early(const struct skein_job *job, const char *what);

void skein_job_set_key(struct skein_job *job, const uint8_t *key, size_t length);
void skein_job_set_output_bits(struct skein_job *job, uint64_t bits);
int skein_job_set_argument(struct skein_job *job, enum skein_argument argument,
                           const OSSL_PARAM *param, bool append);

/* Readies the job for another message. Keeps the key and every parameter but `final-bits`. */
void skein_job_rewind(struct skein_job *job);

/* Fixes the parameters, as the first data does. */
int skein_job_begin(struct skein_job *job);

int skein_job_update(struct skein_job *job, const uint8_t *data, size_t length);

/* Ends the message if need be, and reads the next `length` bytes of output. */
int skein_job_read(struct skein_job *job, uint8_t *out, size_t length);

/* The same, as the last read. */
int skein_job_finish(struct skein_job *job, uint8_t *out, size_t length);

/* Leaves `output` ready to read, for an empty message under this nonce. */
void skein_job_open_stream(struct skein_job *job, const uint8_t *nonce, size_t length);
