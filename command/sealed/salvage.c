#include "command/sealed/salvage.h"

#include <inttypes.h>

#include "command/common/bytes.h"
#include "command/common/report.h"

/* The status is 1 only through this, and so never without a message. */
PRINTF(2) static void report_loss(struct salvage *salvage, const char *format, ...)
{
    char buffer[256];
    struct text message = text_in(buffer, sizeof buffer);
    va_list arguments;

    va_start(arguments, format);
    text_print_list(&message, format, arguments);
    va_end(arguments);
    complain(salvage->input->name, "%s", message.data);
    salvage->has_complained = true;
}

static void write_zeros_up_to(struct salvage *salvage, uint64_t end)
{
    static uint8_t zeros[TEXT_BYTES];
    const struct range lost = range_common((struct range){salvage->settled, end}, salvage->wanted);

    if (lost.start == lost.end)
        return;
    report_loss(salvage,
                "lost bytes %" PRIu64 " to %" PRIu64 " of the text; %" PRIu64
                " zeros take their place",
                lost.start, lost.end - 1, lost.end - lost.start);
    for (uint64_t at = lost.start; at < lost.end; at += sizeof zeros)
        output_write(salvage->output, zeros, smaller(sizeof zeros, lost.end - at));
}

static void report_cut(struct salvage *salvage, uint64_t end)
{
    report_loss(salvage,
                "the end is missing: the file is cut short after %" PRIu64 " bytes of text", end);
}

static void write_sound(struct salvage *salvage, struct chunk chunk, enum verdict verdict,
                        const uint8_t *text)
{
    const struct range own = range_of(chunk), given = range_common(own, salvage->wanted);

    write_zeros_up_to(salvage, own.start);
    if (given.start < given.end)
        output_write(salvage->output, text + (given.start - own.start),
                     (size_t)(given.end - given.start));
    salvage->settled = own.end;
    salvage->is_in_damage = false;
    salvage->suspect_count = 0;
    salvage->has_ended = verdict == SOUND_BUT_FOLLOWED;

    if (verdict == SOUND && range_overshoots(salvage->wanted, chunk))
        report_loss(salvage, "%s", input_error_text(INPUT_TOO_SHORT));
    else if (verdict == SOUND_BUT_NOT_THE_END && salvage->wanted.end > own.end)
        report_cut(salvage, own.end);
    else if (verdict == SOUND_BUT_FOLLOWED && salvage->wanted.end > own.end)
        report_loss(salvage,
                    "the text ends after %" PRIu64
                    " bytes, but the file goes on; what follows is left out",
                    own.end);
}

/* One byte over and over is padding or an unreadable stretch, and holds no tag. */
static bool is_blank(struct chunk chunk)
{
    return chunk.length == 0 || memcmp(chunk.data, chunk.data + 1, chunk.length - 1) == 0;
}

/* The first suspects stay, and each later one takes the place of the oldest of the others. */
static void keep_suspect(struct salvage *salvage, struct chunk chunk)
{
    const uint64_t count = salvage->suspect_count++;
    struct chunk *suspect =
        &salvage->suspects[count < SUSPECTS_AT_EACH_END
                               ? count
                               : SUSPECTS_AT_EACH_END + count % SUSPECTS_AT_EACH_END];
    uint8_t *copy = suspect->data ? suspect->data : allocate(CHUNK_BYTES, 1);

    *suspect = chunk;
    suspect->data = memcpy(copy, chunk.data, chunk.length);
}

void salvage_add(struct salvage *salvage, struct chunk chunk, enum verdict verdict,
                 const uint8_t *text)
{
    if (salvage->has_ended)
        return;
    if (verdict != DAMAGED) {
        write_sound(salvage, chunk, verdict, text);
        return;
    }
    salvage->is_in_damage = true;
    salvage->latest = chunk;
    if (!is_blank(chunk))
        keep_suspect(salvage, chunk);
}

static void seek_the_end(struct salvage *salvage, EVP_CIPHER_CTX *context)
{
    struct bytes text = {allocate(TEXT_BYTES, 1), TEXT_BYTES};

    for (size_t i = 0; !salvage->has_ended && i < smaller(MAX_SUSPECTS, salvage->suspect_count);
         i++) {
        enum verdict verdict;
        require(chunk_open_start(context, text.data, &salvage->suspects[i], &verdict));
        if (verdict != DAMAGED)
            write_sound(salvage, salvage->suspects[i], verdict, text.data);
    }
    bytes_free(&text);
}

static void end_in_damage(struct salvage *salvage)
{
    const struct range wanted = salvage->wanted, own = range_of(salvage->latest);

    write_zeros_up_to(salvage, own.end);
    if (!salvage->latest.is_last)
        return;
    if (salvage->latest.length == 0)
        report_cut(salvage, own.end);
    else if (wanted.end > own.end)
        report_loss(salvage, "the end is missing or damaged; if bytes were inserted or removed, "
                             "--salvage cannot recover what follows them");
    else if (wanted.start == wanted.end)
        report_loss(salvage,
                    "the range is empty, and the chunk that would vouch for it is damaged");
}

void salvage_finish(struct salvage *salvage, EVP_CIPHER_CTX *context)
{
    seek_the_end(salvage, context);
    if (salvage->is_in_damage)
        end_in_damage(salvage);
    for (size_t i = 0; i < MAX_SUSPECTS; i++)
        free(salvage->suspects[i].data);
    if (salvage->input->error && !salvage->has_ended)
        report_loss(salvage, "the end is missing: %s", input_error_text(salvage->input->error));
    salvage->input->error = 0;
}
