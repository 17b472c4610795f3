/* EVP_MD_CTX_serialize and its inverse, which OpenSSL has from 4.0. Not for trees. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `length` brings the room and takes the length. With no `out`, that is all. */
int digest_serialize(void *context, uint8_t *out, size_t *length);
int digest_deserialize(void *context, const uint8_t *in, size_t length);
