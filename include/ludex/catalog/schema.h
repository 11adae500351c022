/* What a family's two SQL files create.
 *
 * Each statement in them creates a table, an index or a view. The comment on a view's first line
 * describes it, and the comment after a column's name describes that; a column without one takes
 * the latest description of that name above it. */
#ifndef LUDEX_CATALOG_SCHEMA_H
#define LUDEX_CATALOG_SCHEMA_H

#include "ludex/family/family.h"

typedef enum { OBJECT_TABLE, OBJECT_INDEX, OBJECT_VIEW, OBJECT_KINDS } ObjectKind;

extern const char *const object_kind_names[OBJECT_KINDS];

enum { MAX_OBJECTS = 40, NAME_SIZE = 64 };

typedef struct {
    ObjectKind kind;
    char name[NAME_SIZE];
    Span sql, description;
} SchemaObject;

typedef struct {
    SchemaObject objects[MAX_OBJECTS];
    size_t count;
    const char *views;  /* the whole file of them */
    const char *unread; /* a statement that could not be made an object, or NULL */
} Schema;

/* For a family, or for "catalog". */
Schema schema_of(const char *family);

const SchemaObject *schema_find(const Schema *schema, const char *name);

/* The family whose SQL files create this view or table, which may be self_family; or NULL. */
const Family *family_owning(const char *name);

/* Empty if there is none. */
Span schema_describe(const Schema *schema, const SchemaObject *view, const char *column);

/* Whether a line has nothing but names of columns of one family's views and tools. */
bool is_own_header(Span line);

#endif
