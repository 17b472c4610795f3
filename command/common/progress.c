#include "command/common/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double FIRST_DELAY = 1, INTERVAL = 0.2, MIB = 1024 * 1024;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool enabled;
static uint64_t total, done;
static double started, due;
static int width; /* of the line on the screen */

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void progress_start(uint64_t total_bytes)
{
    enabled = isatty(STDERR_FILENO);
    total = total_bytes;
    started = seconds();
    due = started + FIRST_DELAY;
}

static void draw(double elapsed)
{
    const double mib = (double)done / MIB;
    char share[48] = "", line[128];

    if (total != UNKNOWN_SIZE && done < total)
        (void)snprintf(share, sizeof share, " of %.0f (%d%%)", (double)total / MIB,
                       (int)(100 * (double)done / (double)total));
    (void)snprintf(line, sizeof line, "%.0f MiB%s, %.0f MiB/s", mib, share, mib / elapsed);
    width = fprintf(stderr, "\r%-*s", width, line) - 1;
    (void)fflush(stderr);
}

void progress_add(size_t bytes)
{
    if (!enabled)
        return;
    pthread_mutex_lock(&lock);
    const double now = seconds();
    done += bytes;
    if (now >= due) {
        draw(now - started);
        due = now + INTERVAL;
    }
    pthread_mutex_unlock(&lock);
}

void progress_hide(void)
{
    pthread_mutex_lock(&lock);
    if (width > 0) {
        (void)fprintf(stderr, "\r%*s\r", width, "");
        (void)fflush(stderr);
    }
    width = 0;
}

void progress_resume(void)
{
    pthread_mutex_unlock(&lock);
}

void progress_stop(void)
{
    progress_hide();
    enabled = false;
    progress_resume();
}
