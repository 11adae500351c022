/* All that the catalog knows of one label. */
#ifndef LUDEX_QUERY_LOOK_UP_H
#define LUDEX_QUERY_LOOK_UP_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"
#include "ludex/write/writer.h"

/* One view's rows about a label; only their number, where they merely mention it. */
typedef struct {
    const char *view, *column;
    bool many; /* the rows only refer to the object */
    int64_t count;
    Table rows;
} Finding;

enum { MAX_FINDINGS = 24 };

typedef struct {
    Buffer label;
    Finding findings[MAX_FINDINGS];
    size_t count;
    bool unstored; /* the label is valid, and the look-up failed only because it is not there */
} Dossier;

/* Start from {0}. A label in another form is made canonical, with a note. One that is not stored is
 * an error that says what would store it, and which tool answers for it. */
bool catalog_look_up(Catalog *catalog, const char *label, Dossier *dossier, Error *error);
void dossier_free(Dossier *dossier);

/* The layouts of `ludex show`. */

/* For a program: a row for each field. */
bool show_fields(const Dossier *dossier, Sink *rows, Error *error);

/* For a person: each view's rows turned on their side, and on a terminal a sketch. */
bool show_for_reading(const Dossier *dossier, Output *output, Style style, Error *error);

/* Whether a text is the label of an object in the catalog, quickly enough to ask of every cell. */
enum { MAX_MENTIONS = 32 };

/* The caller sets the catalog, which need not be open, and frees this before closing that. */
typedef struct {
    Catalog *catalog;
    sqlite3_stmt
        *searches[MAX_MENTIONS]; /* for each of the families' mentions, once it is needed */
} LabelTest;

bool label_is_stored(LabelTest *test, const char *text);
void label_test_free(LabelTest *test);

#endif
