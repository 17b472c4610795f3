/* skein256(), skein512() and skein1024(). */
#include "python/native/hash.h"

#include "python/native/parts.h"
#include "python/native/threads.h"

static struct skein {
    const char *name, *mac_name, *arguments;
    size_t state_size;
    /* It has no key, and has processed its configuration block. Every hash starts as a copy. */
    EVP_MAC_CTX *plain;
} skeins[] = {
    {"skein256", "SKEIN-256-MAC", "|y*$Oy*y*y*y*y*OOp:skein256", .state_size = 32},
    {"skein512", "SKEIN-512-MAC", "|y*$Oy*y*y*y*y*OOp:skein512", .state_size = 64},
    {"skein1024", "SKEIN-1024-MAC", "|y*$Oy*y*y*y*y*OOp:skein1024", .state_size = 128},
};

enum {
    KEY,
    PERSON,
    PUBLIC_KEY,
    KEY_ID,
    NONCE,
    STRINGS,
};

enum {
    LEAF,
    FANOUT,
    HEIGHT,
    SHAPE_NUMBERS,
};

struct options {
    Py_buffer strings[STRINGS];
    size_t digest_size, threads, shape[SHAPE_NUMBERS];
};

static bool read_shape(PyObject *tree, size_t shape[SHAPE_NUMBERS])
{
    static const size_t of_skeinsum[SHAPE_NUMBERS] = {SEINE_TREE_LEAF, SEINE_TREE_FANOUT,
                                                      SEINE_TREE_HEIGHT};

    if (tree == Py_True)
        memcpy(shape, of_skeinsum, sizeof of_skeinsum);
    if (tree == Py_None || PyBool_Check(tree))
        return true;
    if (!PyTuple_Check(tree) && !PyList_Check(tree)) {
        PyErr_SetString(PyExc_TypeError, "tree must be None, True or (leaf, fanout, height)");
        return false;
    }
    OWNED *numbers = PySequence_Tuple(tree);
    return numbers &&
           (PyTuple_Size(numbers) == SHAPE_NUMBERS ||
            raise_value_error("tree must be three numbers: (leaf, fanout, height)")) &&
           read_number(PyTuple_GetItem(numbers, LEAF), "leaf", 1, UINT8_MAX, &shape[LEAF]) &&
           read_number(PyTuple_GetItem(numbers, FANOUT), "fanout", 1, UINT8_MAX, &shape[FANOUT]) &&
           read_number(PyTuple_GetItem(numbers, HEIGHT), "height", 2, UINT8_MAX, &shape[HEIGHT]);
}

/* The provider processes the options at a first message, and keeps the result for the next. */
static bool process_options(EVP_MAC_CTX *context)
{
    return EVP_MAC_update(context, (const uint8_t *)"", 1) && EVP_MAC_init(context, NULL, 0, NULL);
}

static EVP_MAC_CTX *new_context_with(const struct skein *skein, struct options *options)
{
    static const char *const string_names[STRINGS] = {OSSL_MAC_PARAM_KEY, SEINE_PARAM_CUSTOM,
                                                      SEINE_PARAM_PUBLIC_KEY, SEINE_PARAM_KEY_ID,
                                                      SEINE_PARAM_NONCE};
    static const char *const shape_names[SHAPE_NUMBERS] = {
        SEINE_PARAM_TREE_LEAF, SEINE_PARAM_TREE_FANOUT, SEINE_PARAM_TREE_HEIGHT};
    OSSL_PARAM params[STRINGS + SHAPE_NUMBERS + 3], *param = params;
    EVP_MAC_CTX *context = EVP_MAC_CTX_dup(skein->plain);
    uint64_t total = 0;

    if (options->digest_size != skein->state_size)
        *param++ = OSSL_PARAM_construct_size_t(OSSL_MAC_PARAM_SIZE, &options->digest_size);
    for (size_t i = 0; i < STRINGS; i++) {
        total += (size_t)options->strings[i].len;
        if (options->strings[i].len > 0)
            *param++ = octets_param(string_names[i], &options->strings[i]);
    }
    if (options->shape[LEAF]) {
        for (size_t i = 0; i < SHAPE_NUMBERS; i++)
            *param++ = OSSL_PARAM_construct_size_t(shape_names[i], &options->shape[i]);
        *param++ = OSSL_PARAM_construct_size_t(SEINE_PARAM_THREADS, &options->threads);
    }
    *param = OSSL_PARAM_construct_end();

    const bool is_long = total >= LARGE_INPUT;
    PyThreadState *thread = leave_python_if(is_long);
    const bool ok = context && EVP_MAC_CTX_set_params(context, params) &&
                    (!is_long || process_options(context));
    resume_python(thread);
    if (ok)
        return context;
    EVP_MAC_CTX_free(context);
    return NULL;
}

/* Skein takes an empty key for none, so a key that came out empty would give a forgeable tag. */
static bool check_key(const Py_buffer *key)
{
    return !is_given(key) || key->len > 0 ||
           raise_value_error("the key is empty, so anyone could compute the tag; for a plain "
                             "hash, leave key out");
}

static PyObject *new_with_options(const struct skein *skein, PyObject *module, PyObject *arguments,
                                  PyObject *keywords)
{
    static char *names[] = {"data",       "digest_size",     "key",   "person",
                            "public_key", "key_id",          "nonce", "tree",
                            "threads",    "usedforsecurity", NULL};
    struct options options = {.digest_size = skein->state_size, .threads = 1};
    BUFFER data = {0};
    Py_buffer *strings = options.strings;
    PyObject *digest_size = NULL, *tree = Py_None, *threads = NULL, *hash = NULL;
    int ignored;

    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, skein->arguments, names, &data,
                                     &digest_size, &strings[KEY], &strings[PERSON],
                                     &strings[PUBLIC_KEY], &strings[KEY_ID], &strings[NONCE], &tree,
                                     &threads, &ignored))
        return NULL;
    if (check_key(&strings[KEY]) &&
        read_number(digest_size, "digest_size", 1, LONGEST_OUTPUT, &options.digest_size) &&
        read_number(threads, "threads", 1, INT_MAX, &options.threads) &&
        read_shape(tree, options.shape))
        hash = new_hash(PyModule_GetState(module), new_context_with(skein, &options), NULL,
                        (struct hash_facts){skein->name, options.digest_size, skein->state_size},
                        &data);
    for (size_t i = 0; i < STRINGS; i++)
        PyBuffer_Release(&strings[i]);
    return hash;
}

/* Reading the options would cost a short message a tenth of its time. */
static PyObject *new_skein(const struct skein *skein, PyObject *module, PyObject *arguments,
                           PyObject *keywords)
{
    const Py_ssize_t count = PyTuple_Size(arguments);
    const struct hash_facts facts = {skein->name, skein->state_size, skein->state_size};
    BUFFER data = {0};

    if (keywords || count > 1)
        return new_with_options(skein, module, arguments, keywords);
    if (count == 1 && !read_buffer(PyTuple_GetItem(arguments, 0), &data))
        return NULL;
    return new_hash(PyModule_GetState(module), NULL, skein->plain, facts, &data);
}

static PyObject *skein256(PyObject *module, PyObject *arguments, PyObject *keywords)
{
    return new_skein(&skeins[0], module, arguments, keywords);
}

static PyObject *skein512(PyObject *module, PyObject *arguments, PyObject *keywords)
{
    return new_skein(&skeins[1], module, arguments, keywords);
}

static PyObject *skein1024(PyObject *module, PyObject *arguments, PyObject *keywords)
{
    return new_skein(&skeins[2], module, arguments, keywords);
}

static bool prepare(struct skein *skein)
{
    EVP_MAC_CTX *context = new_mac_context(skein->mac_name);

    if (context && EVP_MAC_init(context, (const uint8_t *)"", 0, NULL) && process_options(context))
        skein->plain = context;
    else
        EVP_MAC_CTX_free(context);
    return succeeded(skein->plain != NULL);
}

#define SKEIN_DOC(bits, bytes)                                                                     \
    "skein" bits "(data=b'', *, digest_size=" bytes ", key=..., person=b'', public_key=b'', "      \
    "key_id=b'', nonce=b'', tree=None, threads=1, usedforsecurity=True)\n--\n\n"                   \
    "Return a Hash for Skein-" bits ", with digest_size bytes of output.\n\n"                      \
    "A key, which must not be empty, makes it Skein-MAC. usedforsecurity is ignored.\n"            \
    "person, public_key, key_id and nonce are the paper's other arguments.\n"                      \
    "tree is its (leaf, fanout, height), or True for the shape of\n"                               \
    "`skeinsum --tree`. A large update of a tree runs on up to `threads` threads."

int add_skein(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"skein256", WITH_KEYWORDS(skein256), SKEIN_DOC("256", "32")},
        {"skein512", WITH_KEYWORDS(skein512), SKEIN_DOC("512", "64")},
        {"skein1024", WITH_KEYWORDS(skein1024), SKEIN_DOC("1024", "128")},
        {0},
    };

    for (size_t i = 0; i < COUNT_OF(skeins); i++)
        if (!skeins[i].plain && !prepare(&skeins[i]))
            return -1;
    return PyModule_AddFunctions(module, functions);
}
