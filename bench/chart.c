#include "bench/chart.h"

#include <stdio.h>

enum {
    WIDTH = 760,
    LABELS = 200,
    LONGEST_BAR = 370,
    TOP = 64,
    PITCH = 24,
    BAR = 16,
};

bool chart_write(const char *path, const char *subtitle, const struct bar *bars, size_t count)
{
    FILE *file = fopen(path, "w");
    const size_t bottom = TOP + count * PITCH;
    double highest = 1;

    if (!file)
        return false;
    for (size_t i = 0; i < count; i++)
        highest = bars[i].ratio > highest ? bars[i].ratio : highest;
    const double unit = LONGEST_BAR / highest;

    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
                  "font-family='sans-serif' font-size='13' fill='#222'>\n"
                  "<rect width='100%%' height='100%%' fill='#fff'/>\n"
                  "<text x='12' y='24' font-size='15' font-weight='bold'>Seine's speed, as a "
                  "multiple of the fastest other implementation's</text>\n"
                  "<text x='12' y='44' fill='#666'>%s</text>\n",
                  WIDTH, bottom + 24, subtitle);
    for (size_t i = 0; i < count; i++) {
        const size_t y = TOP + i * PITCH;
        const double length = unit * bars[i].ratio;
        (void)fprintf(file,
                      "<text x='%d' y='%zu' text-anchor='end'>%s</text>\n"
                      "<rect x='%d' y='%zu' width='%.0f' height='%d' fill='#2f6f9f'/>\n"
                      "<text x='%.0f' y='%zu'>%.2f&#215; <tspan fill='#666'>%s%s</tspan></text>\n",
                      LABELS - 8, y + 13, bars[i].label, LABELS, y, length, BAR,
                      LABELS + length + 6, y + 13, bars[i].ratio, bars[i].rival,
                      bars[i].is_steady ? "" : " (unsteady)");
    }
    (void)fprintf(
        file,
        "<path d='M%.0f %dV%zu' stroke='#222' stroke-dasharray='3 3'/>\n"
        "<text x='%.0f' y='%zu' text-anchor='middle' fill='#666'>1&#215;</text>\n</svg>\n",
        LABELS + unit, TOP - 6, bottom, LABELS + unit, bottom + 14);
    const bool wrote = !ferror(file);
    return fclose(file) == 0 && wrote;
}
