#include "command/common/progress.h"

#include <stdbool.h>

#include "command/common/text.h"
#include "os/file.h"
#include "os/process.h"
#include "os/terminal.h"
#include "os/thread.h"

static const double FIRST_DELAY = 1, INTERVAL = 0.2, MIB = 1024 * 1024;

static struct os_lock lock = OS_LOCK_INIT;
static bool enabled;
static uint64_t total, done;
static double started, due;
static int width; /* of the line on the screen */

void progress_start(uint64_t total_bytes)
{
    enabled = os_is_terminal(OS_STANDARD_ERROR);
    total = total_bytes;
    started = os_seconds();
    due = started + FIRST_DELAY;
}

/* Spaces cover what is left of the line before. */
static void show(const char *line, const char *ending)
{
    char buffer[160];
    struct text text = text_in(buffer, sizeof buffer);

    text_print(&text, "\r%-*s%s", width, line, ending);
    width = *ending ? 0 : (int)text.length - 1;
    (void)os_write(OS_STANDARD_ERROR, text.data, text.length);
}

static void draw(double elapsed)
{
    const double mib = (double)done / MIB;
    char buffer[128];
    struct text line = text_in(buffer, sizeof buffer);

    text_print(&line, "%.0f MiB", mib);
    if (total != UNKNOWN_SIZE && done < total)
        text_print(&line, " of %.0f (%d%%)", (double)total / MIB,
                   (int)(100 * (double)done / (double)total));
    text_print(&line, ", %.0f MiB/s", mib / elapsed);
    show(line.data, "");
}

void progress_add(size_t bytes)
{
    if (!enabled)
        return;
    os_lock(&lock);
    const double now = os_seconds();
    done += bytes;
    if (now >= due) {
        draw(now - started);
        due = now + INTERVAL;
    }
    os_unlock(&lock);
}

void progress_hide(void)
{
    os_lock(&lock);
    if (width > 0)
        show("", "\r");
}

void progress_resume(void)
{
    os_unlock(&lock);
}

void progress_stop(void)
{
    progress_hide();
    enabled = false;
    progress_resume();
}
