#include "ludex/query/user_sql.h"

#include "ludex/base/nearest.h"
#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

#include <math.h>

const Option param_option = {
    .name = "param",
    .label = "Parameter",
    .kind = OPTION_TEXT,
    .value = "NAME=VALUE",
    .repeats = true,
    .help = "the value of :NAME, a number if it reads as one and otherwise text; may be repeated",
};

static Span unquoted(Span text) {
    const bool quoted =
        text.length >= 2 && text.start[0] == '\'' && text.start[text.length - 1] == '\'';
    return quoted ? (Span){text.start + 1, text.length - 2} : text;
}

static Cell parameter_value(Span text) {
    Cell number = cell_null();
    switch (number_recognize(text.start, text.length, '.', &number.integer, &number.real)) {
    case NUMBER_INTEGER: return cell_integer(number.integer);
    case NUMBER_REAL: return cell_real(number.real);
    default: return cell_span(unquoted(text));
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
        Span word = parameter->name;
        span_next(&word, "{", &parameter->name);
        span_next(&word, "{}", &parameter->allowed);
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

/* Its name stays empty if the opening comments do not describe it. */
static Parameter find_described(const UserSql *sql, const char *name) {
    /* Words of ludex's own may stand before the user's comments. */
    Span rest = span_after(buffer_span(&sql->text), sql->count > 0 ? sql->pieces[0].start : 0);
    for (Parameter described; parameter_next(&rest, &described);)
        if (span_is(described.name, name)) return described;
    return (Parameter){0};
}

static bool read_choice(Span allowed, Span text, Cell *value, Error *error) {
    for (Span rest = allowed, choice; span_next(&rest, "|", &choice);) {
        *value = parameter_value(choice);
        if (choice.length == text.length && memcmp(choice.start, text.start, text.length) == 0)
            return true;
    }
    return FAIL(error, "it must be one of %.*s", SPAN_SHOWN(allowed));
}

/* On failure, the error says what the parameter takes. */
static bool read_allowed(Span allowed, Span text, Cell *value, Error *error) {
    const size_t dots = span_find(allowed, "..");
    if (dots == allowed.length) return read_choice(allowed, text, value, error);
    const Span from = {allowed.start, dots}, to = span_after(allowed, dots + strlen(".."));
    double least = 0, most = INFINITY, number = 0;
    if (!real_parse(from.start, from.length, '.', &least) ||
        (to.length > 0 && !real_parse(to.start, to.length, '.', &most)))
        return FAIL(error, "the range in its comment must be like {1..9} or {0.5..}");
    const bool is_whole =
        !memchr(from.start, '.', from.length) && !memchr(to.start, '.', to.length);
    const bool fits =
        real_parse(text.start, text.length, '.', &number) && number >= least && number <= most;
    *value = is_whole ? cell_integer(0) : cell_real(number);
    if (fits && (!is_whole || whole_parse(text.start, text.length, &value->integer))) return true;
    error_set(error, "it must be a %snumber from %g", is_whole ? "whole " : "", least);
    return to.length > 0 ? FAIL_ALSO(error, " to %.15g", most) : FAIL_ALSO(error, " up");
}

/* SQLite would take a parameter left out as NULL, and give no rows without a word. */
static bool find_value(const UserSql *sql, const Arguments *arguments, const char *name,
                       Cell *value, Error *error) {
    const Parameter described = find_described(sql, name);
    Span text = {0};
    if (!find_given(arguments, name, &text, error)) return false;
    if (!text.start) text = described.preset;
    if (!text.start && !described.name.start)
        return FAIL(error, "the query needs a value for :%s; add --param %s=VALUE", name, name);
    if (!text.start)
        return FAIL(error, "%s needs --param %s=VALUE: %.*s", sql->pieces[0].origin, name,
                    (int)described.meaning.length, described.meaning.start);
    double real = 0;
    /* As text it would compare above every number, and match all rows or none. */
    if (memchr(text.start, ',', text.length) && real_parse(text.start, text.length, ',', &real))
        return FAIL(error,
                    "--param %s=%.*s: write a number with a decimal point and no commas, or "
                    "put text in single quotes",
                    name, SPAN_SHOWN(text));
    *value = parameter_value(text);
    if (described.allowed.length == 0 ||
        read_allowed(described.allowed, unquoted(text), value, error))
        return true;
    return FAIL_AT(error, "--param %s=%.*s", name, SPAN_SHOWN(text));
}

bool parameters_bind(sqlite3_stmt *statement, const UserSql *sql, const Arguments *arguments,
                     Error *error) {
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        char spare[NUMBER_SIZE];
        const char *name = parameter_name(statement, number, spare);
        Cell value = cell_null();
        if (!find_value(sql, arguments, name, &value, error)) return false;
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
