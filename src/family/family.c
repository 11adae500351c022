#include "ludex/family/family.h"

#include <stdarg.h>
#include <stdio.h>

void widen_option(const Option *option, int needed, Buffer *out) {
    const Arguments presets = {0};
    buffer_separate(out, " ");
    buffer_printf(out, "--%s ", option->name);
    if (option->kind == OPTION_LIST) {
        option_list_format(option_list(&presets, option) | UINT64_C(1) << needed, out);
        return;
    }
    const int64_t preset = option_integer(&presets, option);
    buffer_add_integer(out, needed > preset ? needed : preset);
}

void label_facts_free(LabelFacts *facts) {
    buffer_free(&facts->label);
    buffer_free(&facts->options);
}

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

bool audit_by_sql(Audit *audit, const char *fact, const char *name, Error *error) {
    Check check = {.name = fact};
    AUTO(cursor_release) Cursor *items = audit->query(audit, name, error);
    for (const Cell *fault; (fault = cursor_next(items));)
        CHECK(&check, fault->type == CELL_NULL, "%s", as_text(*fault));
    return cursor_check(items, error) && audit_report(audit, &check, error);
}
