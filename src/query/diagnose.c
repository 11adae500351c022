#include "ludex/query/user_sql.h"

#include "ludex/catalog/suggest.h"

#include <stdio.h>

typedef enum { NO_TABLE, NO_COLUMN, NO_FUNCTION, CUT_SHORT, OTHER_MISTAKE } Mistake;

/* SQLite gives all these mistakes one code, so only the start of its message tells them apart.
 * Only this file knows its wording. */
static const char *const wordings[OTHER_MISTAKE] = {[NO_TABLE] = "no such table: ",
                                                    [NO_COLUMN] = "no such column: ",
                                                    [NO_FUNCTION] = "no such function: ",
                                                    [CUT_SHORT] = "incomplete input"};

/* Also gives any unknown name, without a "main." or a table's name before it. */
static Mistake read_message(char *message, char name[NEAREST_SIZE]) {
    Mistake mistake = NO_TABLE;
    while (mistake < OTHER_MISTAKE && !starts_with(message, wordings[mistake])) mistake++;
    if (mistake >= CUT_SHORT) return mistake;
    char *rest = message + strlen(wordings[mistake]), *end = strrchr(rest, '"');
    /* Later versions put quotes round a column that was typed in them, and advice after it. */
    if (mistake == NO_COLUMN && *rest == '"' && end > rest) {
        *end = '\0';
        memmove(rest, rest + 1, (size_t)(end - rest));
    }
    const char *dot = strrchr(rest, '.');
    snprintf(name, NEAREST_SIZE, "%.*s", NEAREST_SIZE - 1, dot ? dot + 1 : rest);
    return mistake;
}

#if SQLITE_VERSION_NUMBER >= 3038000
static int offset_of_mistake(const Catalog *catalog, const char *statement) {
    (void)statement;
    return sqlite3_error_offset(catalog->db);
}
#else
/* This SQLite tells only how far it read, which for a syntax error is just past the word. */
static int offset_of_mistake(const Catalog *catalog, const char *statement) {
    if (!ends_with(sqlite3_errmsg(catalog->db), "syntax error")) return -1;
    sqlite3_stmt *none = NULL;
    const char *end = statement;
    sqlite3_prepare_v2(catalog->db, statement, -1, &none, &end);
    const char *word = end - 1;
    while (word > statement && is_name_byte(*word) && is_name_byte(word[-1])) word--;
    return (int)(word - statement);
}
#endif

static const size_t NOWHERE = SIZE_MAX;

static size_t find_word(const UserSql *sql, size_t start, const char *word) {
    const char *text = buffer_text(&sql->text);
    if (sql->count > 0 && sql->pieces[0].start > start) start = sql->pieces[0].start;
    for (size_t at = start; at < sql->text.length; at++) {
        if (at > 0 && is_name_byte(text[at - 1])) continue;
        if (starts_with_any_case(text + at, word) && !is_name_byte(text[at + strlen(word)]))
            return at > 0 && text[at - 1] == '"' ? at - 1 : at;
    }
    return NOWHERE;
}

static void suggest_column(Catalog *catalog, const char *statement, const char *name,
                           Error *error) {
    Nearest nearest = nearest_to(span_of(name));
    offer_columns(catalog, statement, chooser_of_nearest(&nearest));
    if (nearest.score == 0) error_append(error, "; check which table it is taken from");
    else if (!nearest_suggest(&nearest, "", error))
        error_append(error,
                     "; text goes in single quotes, and 'ludex describe' lists a view's columns");
}

static void suggest_function(Catalog *catalog, const char *name, Error *error) {
    static const char sql[] = "SELECT name FROM pragma_function_list";
    Nearest nearest = nearest_to(span_of(name));
    offer_rows(catalog, sql, NO_VALUES, chooser_of_nearest(&nearest));
    offer_tools(&nearest);
    if (nearest.score == 0) error_append(error, "; it gives rows, so it goes after FROM");
    else nearest_suggest(&nearest, "", error);
}

bool user_sql_diagnose(Catalog *catalog, const UserSql *sql, size_t start, Error *error) {
    const char *statement = buffer_text(&sql->text) + start;
    const int code = sqlite3_errcode(catalog->db), told = offset_of_mistake(catalog, statement);
    fail_in_sqlite(catalog, error);
    /* A mistake that SQLite meets before it has read any schema gets the second code. */
    if (code != SQLITE_ERROR && code != SQLITE_SCHEMA) return false;
    char name[NEAREST_SIZE] = "";
    const Mistake mistake = read_message(error->message, name);
    if (mistake == NO_COLUMN && sql->adds_rank && same_name(name, "rank"))
        return FAIL(error, "--rank-by adds rank last, so --where and expressions cannot use it; "
                           "--top keeps the best ranks, and --limit the first rows");
    if (mistake == NO_TABLE) fail_no_view(catalog, name, error);
    if (mistake == NO_TABLE && catalog->missing) return false;
    if (mistake == NO_COLUMN) suggest_column(catalog, statement, name, error);
    if (mistake == NO_FUNCTION) suggest_function(catalog, name, error);
    if (mistake == OTHER_MISTAKE && sql->has_decimal_comma)
        error_append(error, "; a number takes a decimal point, not a comma");

    size_t offset = NOWHERE;
    if (told >= 0) offset = start + (size_t)told;
    else if (mistake == CUT_SHORT) offset = sql->text.length;
    else if (*name) offset = find_word(sql, start, name);
    if (offset == NOWHERE && start > 0) offset = start;
    if (offset != NOWHERE) return user_sql_place(sql, offset, error);
    return sql->count == 1 && FAIL_AT(error, "%s", sql->pieces[0].origin);
}
