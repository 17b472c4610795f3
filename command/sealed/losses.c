#include "command/sealed/losses.h"

#include <inttypes.h>

#include "command/common/report.h"

static void name_current(struct losses *losses)
{
    const struct range lost = losses->current;

    if (lost.start < lost.end)
        complain(losses->name,
                 "lost bytes %" PRIu64 " to %" PRIu64 " of the text; %" PRIu64
                 " zeros take their place",
                 lost.start, lost.end - 1, lost.end - lost.start);
    losses->current = (struct range){0};
}

static void add_range(struct losses *losses, struct range lost)
{
    if (losses->current.end != lost.start) {
        name_current(losses);
        losses->current.start = lost.start;
    }
    losses->current.end = lost.end;
}

void losses_add(struct losses *losses, struct range wanted, struct chunk chunk,
                enum verdict verdict)
{
    const struct range own = range_of(chunk);

    losses->has_any = true;
    if (verdict == DAMAGED)
        add_range(losses, range_common(own, wanted));
    if (verdict == DAMAGED && (!chunk.is_last || wanted.end <= own.end))
        return;

    name_current(losses);
    if (verdict == SOUND)
        complain(losses->name, "%s", input_error_text(INPUT_TOO_SHORT));
    else if (verdict == SOUND_BUT_FOLLOWED)
        complain(losses->name,
                 "the text ends after %" PRIu64 " bytes, but the file goes on; what "
                 "follows is left out",
                 own.end);
    else if (verdict == SOUND_BUT_NOT_THE_END || chunk.length == 0)
        complain(losses->name,
                 "the end is missing: the file is cut short after %" PRIu64 " bytes of text",
                 own.end);
    else
        complain(losses->name, "the end is missing or damaged; if bytes were inserted or removed, "
                               "--salvage cannot recover what follows them");
}

void losses_finish(struct losses *losses, struct input *input)
{
    name_current(losses);
    if (!input->error)
        return;
    complain(losses->name, "the end is missing: %s", input_error_text(input->error));
    losses->has_any = true;
    input->error = 0;
}
