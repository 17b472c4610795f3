#include "provider/legacy/report.h"

#include <stdio.h>
#include <string.h>

#define LABEL "; legacy-names: "

void report_in_build_info(struct provider *provider, struct report report)
{
    char text[160];
    if (!report.reason)
        (void)snprintf(text, sizeof text, LABEL "%zu entered", report.entered);
    else if (report.entered > 0)
        (void)snprintf(text, sizeof text, LABEL "%zu entered, %zu left out because %s",
                       report.entered, report.left_out, report.reason);
    else
        (void)snprintf(text, sizeof text, LABEL "none entered because %s", report.reason);

    char *info = provider->build_info;
    const char *earlier = strstr(info, LABEL);
    const size_t start = earlier ? (size_t)(earlier - info) : strlen(info);
    if (strcmp(info + start, text) == 0)
        return;
    (void)snprintf(info + start, sizeof provider->build_info - start, "%s", text);
    provider->names_report.entered = report.entered;
    provider->names_report.is_complete = !report.reason;
    provider->names_report.text_start = min_size(start + strlen(LABEL), strlen(info));
}
