/* Draws ratios as an SVG bar chart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct bar {
    const char *label, *rival;
    double ratio;
    bool is_steady;
};

bool chart_write(const char *path, const char *subtitle, const struct bar *bars, size_t count);
