/* Three things keep a user's SQL from writing: the connection is read-only and can attach nothing,
 * a statement that SQLite says may write (VACUUM INTO is one) is refused, and so is one that gives
 * no columns. */
#include "ludex/query/run.h"

#include "ludex/base/memory.h"
#include "ludex/base/nearest.h"
#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/diagnose.h"
#include "ludex/query/gaps.h"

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

Span parameter_named_in(const char *setting) {
    const char *start = setting + strspn(setting, ":@$?");
    return span_trim((Span){start, strcspn(start, "=")});
}

static bool bind_one(sqlite3_stmt *statement, const char *setting, bool *bound, Error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals) return FAIL(error, "--param takes NAME=VALUE, not '%.80s'", setting);
    const Span name = parameter_named_in(setting);
    const Cell value = parameter_value(span_of(equals + 1));
    double real = 0;
    /* As text it would compare above every number, and match all rows or none. */
    if (strchr(equals, ',') && real_parse(equals + 1, strlen(equals + 1), ',', &real))
        return FAIL(error,
                    "--param %.80s: write a number with a decimal point and no commas, or put text "
                    "in single quotes",
                    setting);
    Nearest nearest = nearest_to(name);
    bool found = false;
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        char spare[NUMBER_SIZE];
        const char *wanted = parameter_name(statement, number, spare);
        nearest_offer(&nearest, wanted);
        if (!span_is(name, wanted)) continue;
        if (bound[number]) return FAIL(error, "--param %s is given twice; give it once", wanted);
        if (statement_bind(statement, number, &value) != SQLITE_OK)
            return FAIL(error, "--param %s is too long", wanted);
        found = bound[number] = true;
    }
    if (found) return true;
    error_set(error, "--param: the query has no parameter :%.*s", SPAN_SHOWN(name));
    nearest_suggest(&nearest, "", error);
    return false;
}

/* SQLite would take a parameter left out as NULL, and give no rows without a word. */
static bool bind_all(sqlite3_stmt *statement, const Arguments *arguments, Error *error) {
    const int count = sqlite3_bind_parameter_count(statement);
    bool *bound = allocate((size_t)count + 1, sizeof(bool), error);
    bool ok = bound != NULL;
    const char *setting = NULL;
    for (size_t nth = 0; ok && (setting = option_nth(arguments, &param_option, nth)); nth++)
        ok = bind_one(statement, setting, bound, error);
    for (int number = 1; ok && number <= count; number++) {
        char spare[NUMBER_SIZE];
        const char *name = parameter_name(statement, number, spare);
        ok = bound[number] ||
             FAIL(error, "the query needs a value for :%s; add --param %s=VALUE", name, name);
    }
    free(bound);
    return ok;
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f;");
        const char *end = starts_with(at, "--") ? "\n" : starts_with(at, "/*") ? "*/" : NULL;
        if (!end) return at;
        const char *found = strstr(at + 2, end);
        at = found ? found + strlen(end) : at + strlen(at);
    }
}

static bool prepare_reading(Catalog *catalog, const UserSql *sql, sqlite3_stmt **statement,
                            Error *error) {
    const char *text = buffer_text(&sql->text), *rest = NULL;
    if (strlen(text) < sql->text.length) {
        error_set(error, "a NUL byte; save the SQL as UTF-8 text");
        return user_sql_place(sql, strlen(text), error);
    }
    if (sqlite3_prepare_v2(catalog->db, text, -1, statement, &rest) != SQLITE_OK)
        return user_sql_diagnose(catalog, sql, error);
    if (!*statement) return FAIL(error, "the SQL has no statement in it");
    if (*skip_blanks(rest)) {
        error_set(error, "a second statement; ludex runs one at a time");
        return user_sql_place(sql, (size_t)(skip_blanks(rest) - text), error);
    }
    return (sqlite3_stmt_readonly(*statement) && sqlite3_column_count(*statement) > 0) ||
           FAIL(error, "SQL here is read-only: it takes a SELECT, and cannot write the catalog or "
                       "any file");
}

bool catalog_sql(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Sink *rows,
                 Error *error) {
    sqlite3_stmt *statement = NULL;
    catalog->tool_calls = 0;
    GapWatch watch = {0};
    gaps_watch(catalog, &watch);
    const bool prepared =
        buffer_check(&sql->text, error) && prepare_reading(catalog, sql, &statement, error);
    gaps_watch(catalog, NULL);
    if (prepared && bind_all(statement, arguments, error) && gaps_tell(catalog, &watch, error))
        return cursor_pour(statement_cursor(catalog, statement, error), rows, error);
    sqlite3_finalize(statement);
    return false;
}
