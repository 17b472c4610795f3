/* A context's whole life, copy included, for any algorithm. The tests here watch it run. */
#pragma once

#include "tests/support/evp.h"

enum {
    SECRET_BYTES = 80 * 1024,
    MAX_CIPHER_TEXT = 4500,
    /* The input and, once it is decrypted, the same again, with room for padding and a tag. */
    MAX_RESULT = 2 * MAX_CIPHER_TEXT + 1024,
};

struct workload {
    /* Set by workload_open(). */
    const char *name;
    void *method;
    EVP_RAND *seed_method;
    int operation;

    bool with_options; /* family key, tweak, long nonce and arguments, tree */
    bool with_forgery; /* also decrypts under a wrong tag, and clears that error */
    /* SECRET_BYTES of them: the key, password or seed, or a digest's message. */
    const uint8_t *secret;
    size_t length; /* of the message or output, which each algorithm adjusts to suit itself */
    void (*after_call)(const char *call);

    uint8_t result[MAX_RESULT];
    size_t result_length;
};

void workload_open(struct workload *workload, OSSL_LIB_CTX *from, int operation, const char *name);
void workload_close(struct workload *workload);

/* Stops at the first failure, and frees all that it made. Safe on any thread. */
bool workload_run(struct workload *workload);

/* Checks every algorithm in `library`, without options and with them. */
void for_each_workload(void (*check)(struct workload *workload));

/* SECRET_BYTES that are the same in every run. */
const uint8_t *fixed_bytes(void);

/* For the workloads themselves. */
bool called(const struct workload *workload, const char *call, bool succeeded);
bool run_cipher(struct workload *workload);
