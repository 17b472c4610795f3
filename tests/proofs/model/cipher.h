/* Plays OpenSSL's part: one call to a mode in provider/ciphers/, with any arguments. */
#pragma once

#include "tests/proofs/model/params.h"
#include "tests/proofs/model/sizes.h"

#include "provider/ciphers/buffers.c"
#include "provider/ciphers/context.c"
#include "provider/ciphers/usage.h"

UNROLL(4);

/* A harness names the arrays of this with ARRAYS_OF. No proof looks at the keys. */
#define CONTEXT_WITH(type)                                                                         \
    static struct {                                                                                \
        type state;                                                                                \
        struct cipher cipher;                                                                      \
    } context

static struct primitive primitive;
static struct cipher_algorithm algorithm;
static struct buffers buffers;
static size_t written;

size_t instead_of_primitive_block_size(const struct cipher_algorithm *algorithm)
{
    return BLOCK;
}

int instead_of_cipher_fail_on_tls(struct cipher *cipher, const OSSL_PARAM *param)
{
    return 0;
}

int fail_past_allowance(const struct cipher *cipher)
{
    return 0;
}

int fail_on_rewound_keystream(const struct cipher *cipher)
{
    return 0;
}

/* The IV has the length that table.def advertises, or any other that the mode lets through. */
static inline void use_mode(struct cipher *cipher, void *state, const struct mode *mode,
                            size_t iv_length)
{
    static struct provider provider;

    primitive.hides_block = BLOCK > 16;
    algorithm = (struct cipher_algorithm){"", mode, &primitive, nondet_size(), iv_length};
    cipher->provider = &provider;
    cipher->algorithm = &algorithm;
    cipher->state = state;
    ASSUME(cipher->iv_length == iv_length ||
           (mode->check_iv_length && mode->check_iv_length(cipher, cipher->iv_length)));
}

/* Either buffer may be NULL, whatever its length. The output may be the input, or too short. */
static inline const struct buffers *any_buffers(size_t length)
{
    const size_t room = any_length();
    uint8_t *in = any_bytes(length),
            *out = room == length ? same_or_other(in, room) : any_bytes(room);

    written = 0;
    buffers = (struct buffers){nondet_bool() ? out : NULL, &written, room,
                               nondet_bool() ? in : NULL, length};
    return &buffers;
}

/* Returns whether a call with text succeeded. */
static inline bool pass_any_text(struct cipher *cipher)
{
    const struct mode *mode = algorithm.mode;
    const struct buffers *given = any_buffers(any_length());
    int ok;

    if (mode->finish && nondet_bool() && !given->in && given->length == 0)
        ok = mode->finish(cipher, given);
    else if (mode->one_shot && nondet_bool())
        ok = mode->one_shot(cipher, given);
    else
        ok = mode->update(cipher, given);
    REQUIRE(!given->out || written <= given->room);
    return ok;
}

static inline void pass_any_param(struct cipher *cipher, const struct cipher_param *rows)
{
    for (const struct cipher_param *row = rows; row && row->listing.key; row++) {
        if (row->get && nondet_bool()) {
            row->get(cipher, any_param());
            return;
        }
        if (row->set && nondet_bool()) {
            row->set(cipher, any_param());
            return;
        }
    }
}

static inline void pass_any_init(struct cipher *cipher)
{
    const struct mode *mode = algorithm.mode;
    const struct changes changes = {nondet_bool(), nondet_bool(), nondet_bool(), nondet_bool()};

    if (mode->before_init && nondet_bool())
        mode->before_init(cipher, changes);
    else if (mode->after_init)
        mode->after_init(cipher, changes);
}

/* Returns whether it was a call that gave text. */
static inline bool make_any_call(struct cipher *cipher)
{
    if (nondet_bool())
        return pass_any_text(cipher) && buffers.out && written > 0;
    if (nondet_bool())
        pass_any_param(cipher, algorithm.mode->params);
    else if (nondet_bool())
        pass_any_param(cipher, algorithm.mode->shared_params);
    else
        pass_any_init(cipher);
    return false;
}
