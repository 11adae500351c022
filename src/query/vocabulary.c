#include "ludex/query/vocabulary.h"

#include "ludex/catalog/install.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/suggest.h"

bool vocabulary_open(Catalog *catalog, Error *error) {
    if (catalog_open(catalog, ACCESS_READ, error)) return true;
    if (!catalog_open(catalog, ACCESS_SCRATCH, error)) return false;
    for (size_t i = 0; families[i]; i++)
        if (!install_without_rows(catalog, families[i], error)) return false;
    return true;
}

Cursor *vocabulary_views(Catalog *catalog, bool only_the_users, Error *error) {
    return catalog_selectf(catalog, VALUES(cell_integer(only_the_users)), error,
                           "SELECT name, description FROM (%s) WHERE family IS NULL OR NOT ?1",
                           internal_sql("public_names"));
}

Cursor *vocabulary_columns(Catalog *catalog, const char *view, Error *error) {
    return catalog_select(catalog, internal_sql("column_names"), VALUES(cell_text(view)), error);
}

Cursor *vocabulary_labels(Catalog *catalog, const Mention *mention, const char *start,
                          Error *error) {
    return catalog_selectf(catalog, VALUES(cell_text(start)), error,
                           "WITH labels (label) AS (SELECT %s FROM %s)\n%s", mention->column,
                           mention->view, internal_sql("label_starts"));
}

typedef struct {
    Span word;
    Buffer *offers;
} Completion;

/* A name that would need quotes is left out. */
static void take_name(void *state, const char *name) {
    const Completion *self = state;
    if (strlen(name) < self->word.length) return;
    if (edit_distance((Span){name, self->word.length}, self->word) > 0) return;
    for (const char *c = name; *c; c++)
        if (!is_name_byte(*c)) return;
    text_add_printable(self->offers, span_of(name));
    buffer_add_char(self->offers, '\n');
}

/* A tool's arguments are hidden columns, but they go in its parentheses. */
static void take_column(void *state, const char *name) {
    if (!starts_with(name, "argument")) take_name(state, name);
}

static void offer_keywords(Completion *self) {
    const bool small =
        self->word.length > 0 && self->word.start[0] != upper_case(self->word.start[0]);
    for (int i = 0; i < sqlite3_keyword_count(); i++) {
        const char *keyword = NULL;
        int length = 0;
        char typed[NAME_SIZE] = "";
        sqlite3_keyword_name(i, &keyword, &length);
        for (int at = 0; at < length; at++)
            typed[at] = (char)(small ? lower_case(keyword[at]) : keyword[at]);
        take_name(self, typed);
    }
}

static Span word_before(const char *statement, const char *at) {
    const char *end = at;
    while (end > statement && (is_space(end[-1]) || end[-1] == '.')) end--;
    for (at = end; at > statement && is_name_byte(at[-1]);) at--;
    return (Span){at, (size_t)(end - at)};
}

void complete_sql(Catalog *catalog, const char *statement, Span word, Buffer *offers) {
    Completion self = {word, offers};
    const Chooser names = {take_name, &self}, columns = {take_column, &self};
    const Span before = word_before(statement, word.start);
    if (word.start > statement && word.start[-1] == '.') {
        offer_rows(catalog,
                   "SELECT name FROM pragma_table_list WHERE schema = ?1 COLLATE NOCASE AND name "
                   "NOT GLOB '*_rows' AND name NOT GLOB 'sqlite_*'",
                   VALUES(cell_span(before)), names);
        if (offers->length == 0) offer_columns(catalog, statement, columns);
        return;
    }
    /* Outside FROM, the name of a view is wanted less often than a column that starts alike. */
    const bool source = span_is_one_of(before, "from join into update");
    if (!source) offer_columns(catalog, statement, columns);
    if (source || offers->length == 0) {
        const char *views =
            catalog->missing ? "SELECT name FROM sqlite_temp_master" : internal_sql("public_names");
        offer_rows(catalog, views, NO_VALUES, names);
        offer_rows(catalog, "SELECT name FROM pragma_database_list WHERE seq > 1", NO_VALUES,
                   names);
    }
    if (source || offers->length == 0)
        offer_rows(catalog, "SELECT name FROM pragma_module_list WHERE name NOT GLOB 'pragma_*'",
                   NO_VALUES, names);
    if (source || word.length == 0) return;
    offer_rows(catalog, "SELECT DISTINCT name FROM pragma_function_list", NO_VALUES, names);
    offer_keywords(&self);
}
