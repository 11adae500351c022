#include "ludex/family/audit.h"

#include <stdarg.h>
#include <stdio.h>

static const Column report_columns[] = {
    {"family", CELL_TEXT, "The family checked"},
    {"check", CELL_TEXT, "The fact checked"},
    {"passed", CELL_INTEGER, "1 if it holds"},
    {"items", CELL_INTEGER, "How many things were compared"},
    {"failures", CELL_INTEGER, "How many of them were wrong"},
    {"detail", CELL_TEXT, "The first that was wrong"},
};

void check_fail(Check *check, const char *format, ...) {
    if (check->failures++ > 0) return;
    va_list values;
    va_start(values, format);
    vsnprintf(check->detail, sizeof check->detail, format, values);
    va_end(values);
}

void check_merge(Check *check, const Check *part) {
    if (check->failures == 0) memcpy(check->detail, part->detail, sizeof check->detail);
    check->items += part->items;
    check->failures += part->failures;
}

bool audit_begin(Sink *report, Error *error) {
    return sink_begin(report, report_columns, COUNT_OF(report_columns), error);
}

bool audit_report(Audit *audit, const Check *check, Error *error) {
    const bool passed = check->failures == 0;
    if (!passed) audit->context->answer_is_no = true;
    return SINK_ROW(audit->report, error, cell_text(audit->family), cell_text(check->name),
                    cell_integer(passed), cell_integer(check->items), cell_integer(check->failures),
                    cell_text(passed ? NULL : check->detail));
}
