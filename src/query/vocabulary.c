#include "ludex/query/vocabulary.h"

#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/install.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"

bool vocabulary_open(Catalog *catalog, Error *error) {
    if (catalog_open(catalog, ACCESS_READ, error)) return true;
    if (!catalog_open(catalog, ACCESS_SCRATCH, error)) return false;
    for (size_t i = 0; families[i]; i++)
        if (!install_without_rows(catalog, families[i], error)) return false;
    return true;
}

Cursor *vocabulary_views(Catalog *catalog, bool only_the_users, Error *error) {
    Buffer sql = {0};
    buffer_printf(&sql, "SELECT name, description FROM (%s) WHERE family IS NULL OR NOT ?1",
                  internal_sql("public_names"));
    Cursor *rows =
        catalog_select(catalog, buffer_text(&sql), VALUES(cell_integer(only_the_users)), error);
    buffer_free(&sql);
    return rows;
}

Cursor *vocabulary_columns(Catalog *catalog, const char *view, Error *error) {
    return catalog_select(catalog, internal_sql("column_names"), VALUES(cell_text(view)), error);
}

Cursor *vocabulary_labels(Catalog *catalog, const Mention *mention, const char *start,
                          Error *error) {
    Buffer sql = {0};
    buffer_printf(&sql, "WITH labels (label) AS (SELECT %s FROM %s)\n%s", mention->column,
                  mention->view, internal_sql("label_starts"));
    Cursor *rows = catalog_select(catalog, buffer_text(&sql), VALUES(cell_text(start)), error);
    buffer_free(&sql);
    return rows;
}

typedef struct {
    Catalog *catalog;
    Span word;
    Buffer *offers;
    Error ignored; /* whatever goes wrong only means fewer offers */
} SqlCompleter;

/* A name that would need quotes is left out. */
static void offer(SqlCompleter *self, Span name) {
    if (name.length < self->word.length ||
        edit_distance((Span){name.start, self->word.length}, self->word) > 0)
        return;
    for (size_t i = 0; i < name.length; i++)
        if (!is_name_byte(name.start[i])) return;
    text_add_printable(self->offers, name);
    buffer_add_char(self->offers, '\n');
}

static void offer_rows(SqlCompleter *self, const char *sql, Values values) {
    Cursor *names = catalog_select(self->catalog, sql, values, &self->ignored);
    for (const Cell *row; (row = cursor_next(names));) offer(self, span_of(as_text(row[0])));
    cursor_close(names, &self->ignored);
}

static void offer_sources(SqlCompleter *self) {
    offer_rows(self,
               self->catalog->missing ? "SELECT name FROM sqlite_temp_master"
                                      : internal_sql("public_names"),
               NO_VALUES);
    offer_rows(self, "SELECT name FROM pragma_database_list WHERE seq > 1", NO_VALUES);
}

static void offer_keywords(SqlCompleter *self) {
    const bool small =
        self->word.length > 0 && self->word.start[0] != upper_case(self->word.start[0]);
    for (int i = 0; i < sqlite3_keyword_count(); i++) {
        const char *keyword = NULL;
        int length = 0;
        char typed[NAME_SIZE];
        sqlite3_keyword_name(i, &keyword, &length);
        for (int at = 0; at < length; at++)
            typed[at] = (char)(small ? lower_case(keyword[at]) : keyword[at]);
        offer(self, (Span){typed, (size_t)length});
    }
}

static Span word_before(const char *statement, const char *at) {
    const char *end = at;
    while (end > statement && (is_space(end[-1]) || end[-1] == '.')) end--;
    for (at = end; at > statement && is_name_byte(at[-1]);) at--;
    return (Span){at, (size_t)(end - at)};
}

/* Each word of the statement is tried as the name of a view. */
static void offer_columns(SqlCompleter *self, const char *statement) {
    for (Span rest = span_of(statement), word; span_next_name(&rest, &word);)
        offer_rows(self, "SELECT name FROM pragma_table_xinfo(?1) WHERE name NOT GLOB 'argument*'",
                   VALUES(cell_span(word)));
}

void complete_sql(Catalog *catalog, const char *statement, Span word, Buffer *offers) {
    SqlCompleter self = {.catalog = catalog, .word = word, .offers = offers};
    const Span before = word_before(statement, word.start);
    if (word.start > statement && word.start[-1] == '.') {
        offer_rows(&self,
                   "SELECT name FROM pragma_table_list WHERE schema = ?1 COLLATE NOCASE AND name "
                   "NOT GLOB '*_rows' AND name NOT GLOB 'sqlite_*'",
                   VALUES(cell_span(before)));
        if (offers->length == 0) offer_columns(&self, statement);
        return;
    }
    /* Outside FROM, the name of a view is wanted less often than a column that starts alike. */
    const bool source = span_is_one_of(before, "from join into update");
    if (!source) offer_columns(&self, statement);
    if (source || offers->length == 0) offer_sources(&self);
    if (source || offers->length == 0)
        offer_rows(&self, "SELECT name FROM pragma_module_list WHERE name NOT GLOB 'pragma_*'",
                   NO_VALUES);
    if (source || word.length == 0) return;
    offer_rows(&self, "SELECT DISTINCT name FROM pragma_function_list", NO_VALUES);
    offer_keywords(&self);
}
