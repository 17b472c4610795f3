/* What each system's ending.h undoes. Only os/ includes this. */
#pragma once

/* In the order in which they are undone. Ending a child can take a while. */
enum duty {
    RESTORE_TERMINAL,
    REMOVE_DRAFTS,
    END_CHILD,
    DUTY_COUNT,
};
