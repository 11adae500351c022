#include "ludex/catalog/schema.h"

#include "ludex/base/embedded.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/statement.h"

const char *const object_kind_names[OBJECT_KINDS] = {"table", "index", "view"};

static Span comment_on(Span line) {
    const char *end = line.start + line.length, *dashes = strstr(line.start, "--");
    return dashes && dashes < end ? span_trim((Span){dashes + 2, (size_t)(end - dashes - 2)})
                                  : span_of("");
}

/* Up to the semicolon that SQLite takes for its end, or else all of the text. */
static Span first_statement(const char *text, Buffer *copy) {
    for (const char *end = strchr(text, ';'); end; end = strchr(end + 1, ';')) {
        copy->length = 0;
        buffer_add(copy, text, (size_t)(end + 1 - text));
        if (sqlite3_complete(buffer_text(copy))) return (Span){text, (size_t)(end - text)};
    }
    return span_of(text);
}

static bool add_object(Schema *schema, Span sql) {
    Span rest = sql, word = {0}, name = {0};
    if (!span_next_name(&rest, &word) || !span_is(word, "CREATE")) return false;
    while (span_next_name(&rest, &word) && span_is(word, "UNIQUE")) continue;
    SchemaObject object = {.sql = sql};
    while (object.kind < OBJECT_KINDS && !span_is(word, object_kind_names[object.kind]))
        object.kind++;
    if (object.kind == OBJECT_KINDS || schema->count == MAX_OBJECTS) return false;
    if (!span_next_name(&rest, &name) || name.length >= NAME_SIZE) return false;
    memcpy(object.name, name.start, name.length);
    object.description = comment_on((Span){sql.start, strcspn(sql.start, "\n")});
    schema->objects[schema->count++] = object;
    return true;
}

static void read_file(Schema *schema, const char *text) {
    AUTO(buffer_free) Buffer copy = {0};
    while (*(text = sql_skip_blanks(text))) {
        const Span sql = first_statement(text, &copy);
        if (copy.failed || !add_object(schema, sql)) schema->unread = text;
        text += sql.length;
    }
}

Schema schema_of(const char *family) {
    Schema schema = {.views = embedded_sql("sql/views", family)};
    read_file(&schema, embedded_sql("schema", family));
    read_file(&schema, schema.views);
    return schema;
}

const SchemaObject *schema_find(const Schema *schema, const char *name) {
    for (size_t i = 0; i < schema->count; i++)
        if (same_name(schema->objects[i].name, name)) return &schema->objects[i];
    return NULL;
}

const Family *family_owning(const char *name) {
    for (size_t i = 0; families[i]; i++) {
        const Schema schema = schema_of(families[i]->name);
        if (schema_find(&schema, name)) return families[i];
    }
    const Schema own = schema_of(SELF_NAME);
    return schema_find(&own, name) ? &self_family : NULL;
}

Span schema_describe(const Schema *schema, const SchemaObject *view, const char *column) {
    Span description = span_of("");
    Span rest = {schema->views, (size_t)(view->sql.start - schema->views) + view->sql.length};
    for (Span line, first; span_next(&rest, "\n", &line);) {
        Span words = line;
        if (!span_next(&words, " ,", &first) || !span_is(first, column)) continue;
        if (comment_on(line).length > 0) description = comment_on(line);
    }
    return description;
}

static bool has_column(const Family *family, const Schema *schema, const char *name) {
    size_t column = 0;
    Error none;
    for (const Tool *const *tool = family->tools; tool && *tool; tool++)
        if (columns_find((*tool)->columns, (*tool)->width + (*tool)->extras, span_of(name), &column,
                         &none))
            return same_text((*tool)->columns[column].name, name);
    /* The last view may take a description from any other. */
    return schema_describe(schema, &schema->objects[schema->count - 1], name).length > 0;
}

static bool has_columns(const Family *family, Span line) {
    const Schema schema = schema_of(family->name);
    for (Span word; span_next(&line, ",;\t\" ", &word);) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", SPAN_SHOWN(word));
        if (has_column(family, &schema, name)) continue;
        /* A list that is spread out has columns such as symbol_1. */
        char *number = strrchr(name, '_');
        if (!number || !is_digit(number[1])) return false;
        *number = '\0';
        if (!has_column(family, &schema, name)) return false;
    }
    return true;
}

bool is_own_header(Span line) {
    for (size_t i = 0; families[i]; i++)
        if (has_columns(families[i], line)) return true;
    return false;
}
