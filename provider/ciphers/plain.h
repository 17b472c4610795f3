/* What the modes without authentication share. Each is a member of struct mode. */
#pragma once

#include "provider/ciphers/buffers.h"

int plain_check_iv_length(const struct cipher *cipher, size_t length);
void plain_rewind(struct cipher *cipher, struct news news);
void plain_load(struct cipher *cipher, struct news news);
int plain_get_param(struct cipher *cipher, OSSL_PARAM *param);
int plain_set_param(struct cipher *cipher, const OSSL_PARAM *param);

#define PLAIN_MODE .keys = 1, .rewind = plain_rewind, .load = plain_load
#define PLAIN_PARAMS .get_param = plain_get_param, .set_param = plain_set_param
