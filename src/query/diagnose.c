#include "ludex/query/diagnose.h"

#include "ludex/base/nearest.h"
#include "ludex/catalog/suggest.h"

#include <stdio.h>

/* The columns of whatever the statement names, found by trying each of its words as a table. */
static void offer_columns(Catalog *catalog, const char *sql, Nearest *nearest) {
    enum { MOST_WORDS = 2000 };
    Span rest = span_of(sql), word;
    for (int words = 0; words < MOST_WORDS && span_next_name(&rest, &word); words++)
        nearest_offer_rows(catalog, "SELECT name FROM pragma_table_xinfo(?1)",
                           VALUES(cell_span(word)), nearest);
}

static size_t find_word(const UserSql *sql, size_t start, const char *word) {
    const char *text = buffer_text(&sql->text);
    for (size_t at = sql->count && sql->pieces[0].start > start ? sql->pieces[0].start : start;
         at < sql->text.length; at++)
        if (starts_with_any_case(text + at, word) && !is_name_byte(text[at + strlen(word)]) &&
            (at == 0 || !is_name_byte(text[at - 1])))
            return at > 0 && text[at - 1] == '"' ? at - 1 : at;
    return SIZE_MAX;
}

/* SQLite gives all these mistakes one code, so only the start of its message tells them apart.
 * Later versions put quotes round a name that was typed in them, and advice after it: that goes. */
static void keep_bare_name(char *message) {
    static const char quoted[] = "no such column: \"";
    if (!starts_with(message, quoted)) return;
    char *name = message + strlen(quoted), *end = strrchr(name, '"');
    if (!end) return;
    *end = '\0';
    memmove(name - 1, name, strlen(name) + 1);
}

/* What follows `start` in the message, without any "main." or table's name before it. */
static bool name_after(const char *message, const char *start, char name[NEAREST_SIZE]) {
    if (!starts_with(message, start)) return false;
    const char *dot = strrchr(message, '.');
    snprintf(name, NEAREST_SIZE, "%.*s", NEAREST_SIZE - 1, dot ? dot + 1 : message + strlen(start));
    return true;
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

static size_t error_offset(const Catalog *catalog, const UserSql *sql, size_t start) {
    const int offset = offset_of_mistake(catalog, buffer_text(&sql->text) + start);
    if (offset >= 0) return start + (size_t)offset;
    return starts_with(sqlite3_errmsg(catalog->db), "incomplete input") ? SIZE_MAX - 1 : SIZE_MAX;
}

bool user_sql_diagnose(Catalog *catalog, const UserSql *sql, size_t start, Error *error) {
    /* A mistake that SQLite meets before it has read any schema gets the second code. */
    const int code = sqlite3_errcode(catalog->db);
    const bool mistake = code == SQLITE_ERROR || code == SQLITE_SCHEMA;
    size_t offset = error_offset(catalog, sql, start);
    fail_in_sqlite(catalog, error);
    if (!mistake) return false;
    keep_bare_name(error->message);
    char name[NEAREST_SIZE] = "";
    if (name_after(error->message, "no such table: ", name)) {
        fail_no_view(catalog, name, error);
        if (catalog->missing) return false;
    } else if (same_name(error->message, "no such column: rank") &&
               strstr(buffer_text(&sql->text), "ludex_order")) {
        return FAIL(error, "--rank-by adds rank last, so --where and expressions cannot use it; "
                           "--top keeps the best ranks, and --limit the first rows");
    } else if (name_after(error->message, "no such column: ", name)) {
        Nearest nearest = nearest_to(span_of(name));
        offer_columns(catalog, buffer_text(&sql->text) + start, &nearest);
        if (nearest.score == 0) error_append(error, "; check which table it is taken from");
        else if (!nearest_suggest(&nearest, "", error))
            error_append(
                error, "; text goes in single quotes, and 'ludex describe' lists a view's columns");
    } else if (name_after(error->message, "no such function: ", name)) {
        Nearest nearest = nearest_to(span_of(name));
        nearest_offer_rows(catalog, "SELECT name FROM pragma_function_list", NO_VALUES, &nearest);
        nearest_offer_tools(&nearest);
        if (nearest.score == 0) error_append(error, "; it gives rows, so it goes after FROM");
        else nearest_suggest(&nearest, "", error);
    } else if (same_text(error->message, "row value misused")) {
        error_append(error, "; a number takes a decimal point, not a comma");
    } else if (ends_with(error->message, "because it is a view")) {
        error_append(error, "; views are read-only");
    }
    if (offset == SIZE_MAX && *name) offset = find_word(sql, start, name);
    if (offset == SIZE_MAX && start > 0) offset = start;
    if (offset == SIZE_MAX && sql->count == 1) return FAIL_AT(error, "%s", sql->pieces[0].origin);
    return offset == SIZE_MAX ? false : user_sql_place(sql, offset, error);
}
