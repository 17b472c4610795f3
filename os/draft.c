/* The part of a draft's life that is the same on every system. */
#include "os/draft.h"

#include "os/file.h"

bool os_draft_close(struct os_draft *draft)
{
    const int file = draft->file;

    if (!os_sync(file))
        return false;
    draft->file = -1;
    return os_close(file);
}
