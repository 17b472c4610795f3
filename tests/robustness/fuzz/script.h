/*
 * The fuzzer's input is a script of EVP calls. It is played twice, on two library contexts: the
 * first play records each result, and the second must repeat them.
 */
#pragma once

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include "impl/bytes.h"

enum {
    MAX_STEP_BUFFERS = 32,
    /* Several batches of the widest kernel. */
    MAX_TEXT = 4500,
    /* Enough to fill a tree's largest buffer, and to start threads. */
    MAX_TREE_TEXT = 700 * 1024,
};

struct script {
    OSSL_LIB_CTX *library;
    const char *algorithm;
    const uint8_t *input;
    size_t input_left;
    size_t bytes_left; /* bounds the time that one script takes */
    size_t steps;
    void *buffers[MAX_STEP_BUFFERS];
    size_t buffer_count;
};

/* Frees the last step's buffers, and says whether there is another step. */
bool next_step(struct script *script);

/* From 0 to `choices` - 1, which is at most 255. An input that has run out gives 0. */
unsigned choose(struct script *script, unsigned choices);
size_t choose_length(struct script *script, size_t most);

/* Heap buffers of exactly `length` bytes, which last for the step. */
uint8_t *blank_buffer(struct script *script, size_t length);
uint8_t *choose_bytes(struct script *script, size_t length);

/* A list of up to four of `names`, which ends with NULL, not always of the right type or size. */
OSSL_PARAM *choose_params(struct script *script, const char *const *names);
OSSL_PARAM *choose_queries(struct script *script, const char *const *names);

/* A whole tree shape and a number of threads, which chance would seldom bring together. */
OSSL_PARAM *choose_tree(struct script *script);

void transcript_begin(bool is_replay);
void transcript_end(const struct script *script);
void record(const struct script *script, const void *result, size_t length);
void record_answers(const struct script *script, const OSSL_PARAM *queries);

/* Records a call's status and returns whether it succeeded. A failure must have left an error. */
bool record_status(const struct script *script, const char *call, int status);

void require(const struct script *script, bool condition, const char *what);

void play_cipher(struct script *script);
void play_digest(struct script *script);
void play_mac(struct script *script);
void play_kdf(struct script *script);
void play_rand(struct script *script);
