#include "ludex/query/user_sql.h"

#include "ludex/base/nearest.h"
#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

const Option param_option = {
    .name = "param",
    .kind = OPTION_TEXT,
    .value = "NAME=VALUE",
    .repeats = true,
    .help = "the value of :NAME, a number if it reads as one and otherwise text; may be repeated",
};

static Cell parameter_value(Span text) {
    Cell number = cell_null();
    if (text.length >= 2 && text.start[0] == '\'' && text.start[text.length - 1] == '\'')
        return cell_span((Span){text.start + 1, text.length - 2});
    switch (number_recognize(text.start, text.length, '.', &number.integer, &number.real)) {
    case NUMBER_INTEGER: return cell_integer(number.integer);
    case NUMBER_REAL: return cell_real(number.real);
    default: return cell_span(text);
    }
}

/* Without its :, @, $ or ?. A bare ? goes by its number. */
static const char *parameter_name(sqlite3_stmt *statement, int number, char spare[NUMBER_SIZE]) {
    const char *name = sqlite3_bind_parameter_name(statement, number);
    integer_format(number, spare);
    return name ? name + 1 : spare;
}

static Span named_in(const char *setting) {
    const char *start = setting + strspn(setting, ":@$?");
    return span_trim((Span){start, strcspn(start, "=")});
}

/* One word, or a text in single quotes. */
static void take_preset(Span *line, Span *preset) {
    const char *end = *line->start == '\'' ? memchr(line->start + 1, '\'', line->length - 1) : NULL;
    if (!end) {
        span_next(line, " \t", preset);
        return;
    }
    *preset = (Span){line->start, (size_t)(end + 1 - line->start)};
    *line = span_after(*line, preset->length);
}

bool parameter_next(Span *rest, Parameter *parameter) {
    for (Span line; span_next(rest, "\r\n", &line);) {
        line = span_trim(line);
        if (line.length > 0 && !starts_with(line.start, "--")) return false;
        line = span_trim(span_after(line, line.length > 0 ? 2 : 0));
        if (line.length < 2 || *line.start != ':') continue;
        *parameter = (Parameter){0};
        span_next(&line, ":= \t", &parameter->name);
        line = span_trim(line);
        if (line.length > 1 && *line.start == '=') {
            line = span_trim(span_after(line, 1));
            take_preset(&line, &parameter->preset);
        }
        parameter->meaning = span_trim(line);
        return true;
    }
    return false;
}

/* Its start stays NULL if no --param has the name. */
static bool find_given(const Arguments *arguments, const char *name, Span *value, Error *error) {
    const char *setting = NULL;
    for (size_t nth = 0; (setting = option_nth(arguments, &param_option, nth)); nth++) {
        const char *equals = strchr(setting, '=');
        if (!equals) return FAIL(error, "--param takes NAME=VALUE, not '%.80s'", setting);
        if (!span_is(named_in(setting), name)) continue;
        if (value->start) return FAIL(error, "--param %s is given twice; give it once", name);
        *value = span_of(equals + 1);
    }
    return true;
}

/* SQLite would take a parameter left out as NULL, and give no rows without a word. */
static bool find_value(const UserSql *sql, const Arguments *arguments, const char *name,
                       Span *value, Error *error) {
    if (!find_given(arguments, name, value, error)) return false;
    if (value->start) return true;
    Parameter described;
    /* Words of ludex's own may stand before the user's comments. */
    Span rest = span_after(buffer_span(&sql->text), sql->count > 0 ? sql->pieces[0].start : 0);
    while (parameter_next(&rest, &described)) {
        if (!span_is(described.name, name)) continue;
        *value = described.preset;
        return value->start || FAIL(error, "%s needs --param %s=VALUE: %.*s", sql->pieces[0].origin,
                                    name, (int)described.meaning.length, described.meaning.start);
    }
    return FAIL(error, "the query needs a value for :%s; add --param %s=VALUE", name, name);
}

bool parameters_bind(sqlite3_stmt *statement, const UserSql *sql, const Arguments *arguments,
                     Error *error) {
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        char spare[NUMBER_SIZE];
        const char *name = parameter_name(statement, number, spare);
        Span text = {0};
        double real = 0;
        if (!find_value(sql, arguments, name, &text, error)) return false;
        /* As text it would compare above every number, and match all rows or none. */
        if (memchr(text.start, ',', text.length) && real_parse(text.start, text.length, ',', &real))
            return FAIL(error,
                        "--param %s=%.*s: write a number with a decimal point and no commas, or "
                        "put text in single quotes",
                        name, SPAN_SHOWN(text));
        const Cell value = parameter_value(text);
        if (statement_bind(statement, number, &value) != SQLITE_OK)
            return FAIL(error, "--param %s is too long", name);
    }
    return true;
}

void parameters_list(sqlite3_stmt *statement, Buffer *wanted) {
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        char spare[NUMBER_SIZE];
        const char *name = parameter_name(statement, number, spare);
        buffer_add(wanted, name, strlen(name) + 1);
    }
}

bool parameters_check(const Arguments *arguments, const Buffer *wanted, Error *error) {
    const char *setting = NULL;
    for (size_t nth = 0; (setting = option_nth(arguments, &param_option, nth)); nth++) {
        if (!strchr(setting, '='))
            return FAIL(error, "--param takes NAME=VALUE, not '%.80s'", setting);
        Nearest nearest = nearest_to(named_in(setting));
        bool found = false;
        for (size_t at = 0; at < wanted->length; at += strlen(wanted->bytes + at) + 1) {
            nearest_offer(&nearest, wanted->bytes + at);
            found |= span_is(nearest.typed, wanted->bytes + at);
        }
        if (found) continue;
        error_set(error, "--param: the query has no parameter :%.*s", SPAN_SHOWN(nearest.typed));
        nearest_suggest(&nearest, "", error);
        return false;
    }
    return buffer_check(wanted, error);
}
