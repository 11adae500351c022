#include "ludex/catalog/schema.h"

#include "ludex/base/embedded.h"

#include <stdio.h>

static Span comment_on(Span line) {
    const char *end = line.start + line.length, *dashes = strstr(line.start, "--");
    return dashes && dashes < end ? span_trim((Span){dashes + 2, (size_t)(end - dashes - 2)})
                                  : span_of("");
}

static void read_file(Schema *schema, const char *text) {
    for (Span rest = span_of(text), line; span_next(&rest, "\n", &line);) {
        const char *end = strstr(line.start, ";\n");
        if (!starts_with(line.start, "CREATE ") || !end || schema->count == MAX_OBJECTS) continue;
        Span words = line, kind = {0}, name = {0};
        while (span_next(&words, " ", &kind) &&
               (span_is(kind, "CREATE") || span_is(kind, "UNIQUE")))
            continue;
        span_next(&words, " (", &name);
        SchemaObject *object = &schema->objects[schema->count++];
        object->kind = span_is(kind, "TABLE")  ? OBJECT_TABLE
                       : span_is(kind, "VIEW") ? OBJECT_VIEW
                                               : OBJECT_INDEX;
        snprintf(object->name, sizeof object->name, "%.*s", (int)name.length, name.start);
        object->sql = (Span){line.start, (size_t)(end - line.start)};
        object->description = comment_on(line);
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

Span schema_describe(const Schema *schema, const SchemaObject *view, const char *column) {
    Span description = span_of("");
    Span rest = {schema->views, (size_t)(view->sql.start - schema->views) + view->sql.length};
    for (Span line, first; span_next(&rest, "\n", &line);) {
        Span words = line;
        if (span_next(&words, " ,", &first) && span_is(first, column) &&
            comment_on(line).length > 0)
            description = comment_on(line);
    }
    return description;
}
