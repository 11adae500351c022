#include "ludex/query/look_up.h"

#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/statement.h"

static bool has_view(Catalog *catalog, const Mention *mention, bool *there, Error *error) {
    return catalog_has(catalog, mention->view, there, error);
}

static bool search_view(Catalog *catalog, Finding wanted, Dossier *dossier, Error *error) {
    if (dossier->count == MAX_FINDINGS)
        return FAIL(error, "internal fault: a label has more than %d links", MAX_FINDINGS);
    Finding *finding = &dossier->findings[dossier->count++];
    *finding = wanted;
    finding->rows = table_new();
    Buffer sql = {0};
    buffer_printf(&sql, "SELECT %s FROM %s WHERE %s = ?1", wanted.many ? "count(*)" : "*",
                  wanted.view, wanted.column);
    const bool ok = buffer_check(&sql, error) &&
                    cursor_pour(catalog_select(catalog, buffer_text(&sql),
                                               VALUES(cell_buffer(&dossier->label)), error),
                                &finding->rows.sink, error);
    buffer_free(&sql);
    finding->count =
        ok && wanted.many ? as_integer(finding->rows.cells[0]) : (int64_t)finding->rows.height;
    if (finding->count == 0) table_free(&dossier->findings[--dossier->count].rows);
    return ok;
}

/* The object's own rows, and then how many rows of the family's other views link to them. */
static bool search_home(Catalog *catalog, const Family *family, const Mention *home,
                        Dossier *dossier, Error *error) {
    bool ok =
        search_view(catalog, (Finding){.view = home->view, .column = home->column}, dossier, error);
    for (const Link *link = family->links; ok && link && link->view; link++) {
        bool there = false;
        if (!same_text(link->target_view, home->view) ||
            !same_text(link->target_column, home->column) || same_text(link->view, home->view))
            continue;
        ok = catalog_has(catalog, link->view, &there, error) &&
             (!there ||
              search_view(catalog,
                          (Finding){.view = link->view, .column = link->column, .many = true},
                          dossier, error));
    }
    return ok;
}

static bool offer_labels(Catalog *catalog, const Mention *mention, Nearest *nearest, Error *error) {
    Buffer head = {0};
    buffer_printf(&head, "SELECT %s FROM ", mention->column);
    Cursor *labels = catalog_select_named(catalog, buffer_text(&head), mention->view, "", error);
    for (const Cell *row; (row = cursor_next(labels));) nearest_offer(nearest, as_text(row[0]));
    buffer_free(&head);
    return cursor_close(labels, error);
}

/* `prefix` is how the label starts, or "" if no family's labels start so. */
static bool fail_no_label(Catalog *catalog, const char *label, const char *prefix, Error *error) {
    Nearest nearest = nearest_to(span_of(label));
    const Family *absent = NULL;
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            bool there = false;
            if (!starts_with(mention->prefix, prefix)) continue;
            if (!has_view(catalog, mention, &there, error) ||
                (there && !offer_labels(catalog, mention, &nearest, error)))
                return false;
            if (!there && *prefix) absent = families[i];
        }
    if (absent && nearest.score == SIZE_MAX) return fail_no_family(absent, catalog->path, error);
    error_set(error, "nothing in %s has the label %.100s", catalog->path, label);
    if (*prefix && nearest.score < SIZE_MAX) nearest.close = true;
    if (!nearest_suggest(&nearest, "", error))
        error_append(error, "; labels look like board_03_06_08_11_14_17, deck_007 or cube_001231");
    return false;
}

bool catalog_look_up(Catalog *catalog, const char *label, Dossier *dossier, Error *error) {
    const Span typed = span_trim(span_of(label));
    for (size_t i = 0; i < typed.length; i++)
        buffer_add_char(&dossier->label, lower_case(typed.start[i]));
    label = buffer_text(&dossier->label);
    const char *prefix = "";
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            bool there = false;
            if (!starts_with(label, mention->prefix)) continue;
            prefix = mention->prefix;
            if (!has_view(catalog, mention, &there, error) ||
                (there && !search_home(catalog, families[i], mention, dossier, error)))
                return false;
        }
    return buffer_check(&dossier->label, error) &&
           (dossier->count > 0 || fail_no_label(catalog, label, prefix, error));
}

void dossier_free(Dossier *dossier) {
    while (dossier->count > 0) table_free(&dossier->findings[--dossier->count].rows);
    buffer_free(&dossier->label);
}
