#include "command/sum/algorithm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/text.h"

bool algorithm_exists(struct algorithm algorithm)
{
    const unsigned state = algorithm.state_bits, bits = algorithm.bits;

    if (algorithm.is_tree)
        return state == 512 && (bits == 256 || bits == 512);
    return (state == 256 || state == 512 || state == 1024) && bits > 0 && bits % 8 == 0 &&
           bits <= MAX_DIGEST_BITS;
}

bool algorithms_are_equal(struct algorithm a, struct algorithm b)
{
    return a.state_bits == b.state_bits && a.bits == b.bits && a.is_tree == b.is_tree;
}

/* 0 if there is no number that could be a size. */
static unsigned take_size(const char **text)
{
    char *end;

    if (**text < '1' || **text > '9')
        return 0;
    const unsigned long value = strtoul(*text, &end, 10);
    *text = end;
    return value <= MAX_DIGEST_BITS ? (unsigned)value : 0;
}

bool algorithm_parse(struct algorithm *algorithm, const char *name, size_t length)
{
    char copy[MAX_ALGORITHM_NAME] = "";
    const char *text = copy;

    if (length >= sizeof copy)
        return false;
    memcpy(copy, name, length);
    if (!skip_word(&text, "SKEIN"))
        return false;
    skip_word(&text, "-");
    algorithm->state_bits = take_size(&text);
    algorithm->bits = skip_word(&text, "-") ? take_size(&text) : algorithm->state_bits;
    algorithm->is_tree = skip_word(&text, "-TREE");
    return text == copy + length && algorithm_exists(*algorithm);
}

void algorithm_tag(char tag[MAX_ALGORITHM_NAME], struct algorithm algorithm)
{
    if (algorithm.bits == algorithm.state_bits && !algorithm.is_tree)
        (void)snprintf(tag, MAX_ALGORITHM_NAME, "Skein%u", algorithm.bits);
    else
        (void)snprintf(tag, MAX_ALGORITHM_NAME, "SKEIN-%u-%u%s", algorithm.state_bits,
                       algorithm.bits, algorithm.is_tree ? "-TREE" : "");
}
