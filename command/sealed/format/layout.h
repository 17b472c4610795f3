/*
 * Where a Seine file keeps each byte of its text. This is arithmetic alone, which tests/proofs
 * checks for overflow. docs/file-format.md is the specification.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HEADER_BYTES = 80,
    TEXT_BYTES = 65536,
    TAG_BYTES = 16,
    CHUNK_BYTES = TEXT_BYTES + TAG_BYTES,
};

/* Stands for a size, a length or an end that is wherever the text ends. */
#define OPEN_END UINT64_MAX

/* A part of the text. Its end is the first offset after it, or OPEN_END. */
struct range {
    uint64_t start, end;
};

struct chunk {
    uint8_t *data;
    size_t length; /* with the tag, once it is sealed */
    uint64_t number;
    bool is_last;
};

/* Chunks that lie in a row in memory. All but the final one are full. */
struct chunks {
    uint8_t *data;
    size_t length;
    size_t size;    /* of a full chunk: TEXT_BYTES, or CHUNK_BYTES once it is sealed */
    uint64_t first; /* the first one's number */
    bool has_last;  /* nothing follows the final one */
};

/* A row of no bytes has one chunk, which is empty. */
size_t chunk_count(struct chunks chunks);
struct chunk chunk_at(struct chunks chunks, size_t index);

/* The text in so many bytes of sealed chunks. */
uint64_t text_bytes_in(uint64_t sealed_bytes);

/* The bytes in so many full sealed chunks, or INT64_MAX if no file is that long. */
uint64_t bytes_of_chunks(uint64_t count);

/* Where a chunk starts in the file. */
uint64_t chunk_offset(uint64_t number);

/* The text that a sealed chunk holds. */
struct range range_of(struct chunk chunk);

/* Neither argument is above INT64_MAX, except that the length may be OPEN_END. */
struct range range_from(uint64_t start, uint64_t length);

/* What two ranges share. If that is nothing, its start is its end. */
struct range range_common(struct range a, struct range b);

/* The length that a text must have to hold the range. */
uint64_t range_reach(struct range range);

/*
 * The numbers of the chunks that a reader of the range needs. There is always one, since a chunk
 * must show that the text reaches even an empty range. `text_size` may be OPEN_END.
 */
struct range range_chunks(struct range range, uint64_t text_size);
