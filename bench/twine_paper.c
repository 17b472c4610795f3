/*
 * The baseline for TWINE, which no packaged library has: section 5.2 of its paper. A round is the
 * paper's six SSSE3 instructions, on one block or on two.
 */
#include <stdlib.h>

#include "bench/contenders.h"
#include "impl/twine/twine.h"

#if defined(__SSSE3__)
#include <immintrin.h>

struct handle {
    __m128i round_keys[TWINE_ROUNDS], shuffles[4], last_order, last_order_undone;
    struct work work;
    bool is_ctr;
    uint8_t iv[TWINE_BLOCK];
};

/* Eight nibbles, or eight indices moved up by `offset`, for each of the two blocks. */
static __m128i for_both_blocks(const uint8_t values[8], char offset)
{
    const __m128i half = _mm_loadl_epi64((const void *)values);
    return _mm_unpacklo_epi64(half, _mm_add_epi8(half, _mm_set1_epi8(offset)));
}

static void *open_work(const struct work *work)
{
    if (!work_is(work, "TWINE", "CTR") && !work_is(work, "TWINE", "CBC"))
        return NULL;
    struct handle *handle = calloc(1, sizeof *handle);
    handle->work = *work;
    handle->is_ctr = work_is(work, NULL, "CTR");
    for (size_t i = 0; i < 4; i++)
        handle->shuffles[i] = for_both_blocks(twine_half_shuffle[i], 8);
    handle->last_order = for_both_blocks(twine_slot_order[3], 8);
    handle->last_order_undone = for_both_blocks(twine_slot_order[1], 8);
    return handle;
}

/* Not timed, so it borrows Seine's key schedule. */
static void set_key(void *opened, const uint8_t *key)
{
    struct handle *handle = opened;
    struct twine_schedule schedule;
    twine_portable_keying.set_key(&schedule, key, handle->work.key_length);
    for (size_t i = 0; i < TWINE_ROUNDS; i++)
        handle->round_keys[i] = for_both_blocks(schedule.round_keys[i], 0);
}

ALWAYS_INLINE __m128i crypt_blocks(const struct handle *handle, bool encrypting, __m128i blocks)
{
    const __m128i sbox = _mm_loadu_si128((const void *)twine_sbox), mask = _mm_set1_epi8(15);

    if (!encrypting)
        blocks = _mm_shuffle_epi8(blocks, handle->last_order);
    __m128i left = _mm_srli_epi16(blocks, 4) & mask, right = blocks & mask;
    UNROLLED
    for (size_t i = 0; i < TWINE_ROUNDS; i++) {
        const size_t round = encrypting ? i : TWINE_ROUNDS - 1 - i;
        const __m128i kept = left,
                      fed = right ^ _mm_shuffle_epi8(sbox, left ^ handle->round_keys[round]);
        if (i == TWINE_ROUNDS - 1) {
            right = fed;
        } else {
            left = encrypting ? fed : _mm_shuffle_epi8(fed, handle->shuffles[(round - 1) % 4]);
            right = encrypting ? _mm_shuffle_epi8(kept, handle->shuffles[round % 4]) : kept;
        }
    }
    blocks = _mm_slli_epi16(left, 4) | right;
    return encrypting ? _mm_shuffle_epi8(blocks, handle->last_order_undone) : blocks;
}

/* `length` is a multiple of two blocks. */
static void stream(void *opened, uint8_t *text, size_t length)
{
    struct handle *handle = opened;
    __m128i chain = _mm_loadl_epi64((const void *)handle->iv);

    if (handle->is_ctr) {
        uint64_t counter = load_be64(handle->iv);
        for (size_t at = 0; at < length; at += 16, counter += 2) {
            const __m128i counters = _mm_set_epi64x((long long)__builtin_bswap64(counter + 1),
                                                    (long long)__builtin_bswap64(counter));
            _mm_storeu_si128((void *)(text + at), _mm_loadu_si128((void *)(text + at)) ^
                                                      crypt_blocks(handle, true, counters));
        }
        store_be64(handle->iv, counter);
        return;
    }
    for (size_t at = 0; handle->work.decrypting && at < length; at += 16) {
        const __m128i blocks = _mm_loadu_si128((void *)(text + at));
        _mm_storeu_si128((void *)(text + at),
                         crypt_blocks(handle, false, blocks) ^ _mm_unpacklo_epi64(chain, blocks));
        chain = _mm_srli_si128(blocks, 8);
    }
    for (size_t at = 0; !handle->work.decrypting && at < length; at += TWINE_BLOCK) {
        chain = crypt_blocks(handle, true, chain ^ _mm_loadl_epi64((void *)(text + at)));
        _mm_storel_epi64((void *)(text + at), chain);
    }
    _mm_storel_epi64((void *)handle->iv, chain);
}

static void message(void *opened, const struct packet *packet)
{
    struct handle *handle = opened;
    memcpy(handle->iv, packet->iv, TWINE_BLOCK);
    stream(handle, packet->text, packet->length);
}

const struct peer twine_paper_peer = {"paper's method", NULL,    open_work, free,
                                      set_key,          message, stream};

#else

static void *open_nothing(const struct work *work)
{
    (void)work;
    return NULL;
}

const struct peer twine_paper_peer = {.name = "paper's method", .open = open_nothing};
#endif
