#include "ludex/query/saved.h"

#include "ludex/base/embedded.h"
#include "ludex/base/nearest.h"

#include <stdio.h>

static const char folder[] = "sql/queries";

typedef struct {
    Span name, preset, meaning; /* the preset's start is NULL if there is none */
} Parameter;

/* False for a file that is no saved query. */
static bool name_of(const EmbeddedFile *file, char name[NEAREST_SIZE]) {
    if (!starts_with(file->path, folder)) return false;
    const char *start = file->path + sizeof folder;
    snprintf(name, NEAREST_SIZE, "@%.*s", (int)strcspn(start, "."), start);
    return true;
}

static bool next_parameter(Span *rest, Parameter *parameter) {
    for (Span line; span_next(rest, "\n", &line);) {
        if (!starts_with(line.start, "-- :")) continue;
        *parameter = (Parameter){0};
        span_next(&line, "-: ", &parameter->name);
        if (starts_with(line.start, " = ")) span_next(&line, " =", &parameter->preset);
        parameter->meaning = span_trim(line);
        return true;
    }
    return false;
}

bool saved_list(Sink *rows, Error *error) {
    static const Column columns[] = {
        {"query", CELL_TEXT, "Its name, for ludex sql @NAME"},
        {"parameters", CELL_TEXT, "What it takes by --param, with any defaults"},
        {"question", CELL_TEXT, "What it answers"}};
    Buffer parameters = {0};
    bool ok = sink_begin(rows, columns, COUNT_OF(columns), error);
    for (const EmbeddedFile *file = embedded_files; ok && file->path; file++) {
        char name[NEAREST_SIZE];
        if (!name_of(file, name)) continue;
        parameters.length = 0;
        Parameter parameter;
        for (Span rest = span_of(file->text); next_parameter(&rest, &parameter);) {
            buffer_separate(&parameters, " ");
            buffer_add(&parameters, parameter.name.start, parameter.name.length);
            if (parameter.preset.start)
                buffer_printf(&parameters, "=%.*s", SPAN_SHOWN(parameter.preset));
        }
        const Span question = {file->text + 3, strcspn(file->text + 3, "\n")};
        ok = buffer_check(&parameters, error) &&
             SINK_ROW(rows, error, cell_text(name + 1),
                      parameters.length ? cell_buffer(&parameters) : cell_null(),
                      cell_span(question));
    }
    buffer_free(&parameters);
    return ok;
}

static bool is_given(const Arguments *arguments, Span name) {
    const char *setting = NULL;
    for (size_t nth = 0; (setting = option_nth(arguments, &param_option, nth)); nth++) {
        const Span given = parameter_named_in(setting);
        if (given.length == name.length && edit_distance(given, name) == 0) return true;
    }
    return false;
}

static bool fill_defaults(const char *name, const char *text, Arguments *arguments, Error *error) {
    Parameter parameter;
    for (Span rest = span_of(text); next_parameter(&rest, &parameter);) {
        if (is_given(arguments, parameter.name)) continue;
        if (!parameter.preset.start)
            return FAIL(error, "%s needs --param %.*s=VALUE: %.*s", name,
                        SPAN_SHOWN(parameter.name), (int)parameter.meaning.length,
                        parameter.meaning.start);
        char setting[2 * NEAREST_SIZE];
        snprintf(setting, sizeof setting, "%.*s=%.*s", SPAN_SHOWN(parameter.name),
                 SPAN_SHOWN(parameter.preset));
        if (!arguments_set(arguments, &param_option, span_of(setting), error)) return false;
    }
    return true;
}

bool saved_load(const char *name, UserSql *sql, Arguments *arguments, Error *error) {
    Nearest nearest = nearest_to(span_of(name + 1));
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        char known[NEAREST_SIZE];
        if (!name_of(file, known)) continue;
        nearest_offer(&nearest, known + 1);
        if (!same_name(known, name)) continue;
        user_sql_add(sql, name, span_of(file->text));
        return fill_defaults(name, file->text, arguments, error);
    }
    error_set(error, "no such saved query: %.80s", name);
    return nearest_suggest(&nearest, "@", error)
               ? false
               : FAIL_ALSO(error, "; 'ludex list --queries' shows them all");
}
