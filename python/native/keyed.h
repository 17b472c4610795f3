/* AEAD and Cipher share a keyed cipher, its reasons as exceptions, and its output as bytes. */
#pragma once

#include "python/native/arguments.h"

/* The interpreter's lock makes threads take turns at starting and ending its messages. */
struct keyed_object {
    PyObject base;
    struct keyed keyed;
};

/* Gives an object that has its cipher's facts, but no key yet. */
struct keyed_object *new_keyed_object(PyTypeObject *type, const char *name, bool has_tag);
bool give_key(struct keyed_object *object, const struct keying *keying);
void free_keyed_object(struct keyed_object *object);

/* These are `name` and `block_size`. */
extern PyGetSetDef keyed_attributes[];

static inline struct keyed *keyed_of(PyObject *object)
{
    return &((struct keyed_object *)object)->keyed;
}

static inline PyObject *owner_of(const struct message *message)
{
    return (PyObject *)((char *)message->keyed - offsetof(struct keyed_object, keyed));
}

bool raise_reason(const struct message *message, enum reason reason);

static inline bool is_well(const struct message *message, enum reason reason)
{
    return reason == ALL_WELL || raise_reason(message, reason);
}

/* Takes the rest of the message's input, which may be NULL if it is empty. */
PyObject *finish_to_bytes(struct message *message, const uint8_t *in, size_t length);
