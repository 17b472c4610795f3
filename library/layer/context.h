/* The front ends' private library context, with Seine built in, and its algorithms' names. */
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/evp.h>
#include <stdbool.h>

#include "library/layer/reason.h"

#define SEINE_ONLY "provider=seine"

/* Loads Seine once. It leaves the default context and the configuration to the host program. */
enum reason library_load(void);
void library_unload(void);

OSSL_LIB_CTX *library(void);
/* This names the kernels, or after BAD_SETTING says what is wrong. */
const char *library_build_info(void);

struct names {
    size_t count;
    char names[128][32];
};

/* Gives the first name of each algorithm for an operation, such as OSSL_OP_CIPHER, in order. */
struct names library_names(int operation);
