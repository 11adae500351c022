#include "ludex/query/look_up.h"

#include "ludex/base/memory.h"
#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/statement.h"

#include <stdio.h>

static bool search_view(Catalog *catalog, Finding wanted, Dossier *dossier, Error *error) {
    bool there = false;
    if (!catalog_has(catalog, wanted.view, &there, error)) return false;
    if (!there) return true;
    if (dossier->count == MAX_FINDINGS)
        return FAIL(error, "internal fault: a label has more than %d links", MAX_FINDINGS);
    Finding *finding = &dossier->findings[dossier->count++];
    *finding = wanted;
    finding->rows = table_new();
    AUTO(buffer_free) Buffer sql = {0};
    buffer_printf(&sql, wanted.many ? "SELECT count(*) FROM %s" UNORDERED : "SELECT * FROM %s",
                  wanted.view);
    buffer_printf(&sql, " WHERE %s = ?1", wanted.column);
    if (!buffer_check(&sql, error)) return false;
    Cursor *rows =
        catalog_select(catalog, buffer_text(&sql), VALUES(cell_buffer(&dossier->label)), error);
    if (!cursor_pour(rows, &finding->rows.sink, error)) return false;
    finding->count =
        wanted.many ? as_integer(finding->rows.cells[0]) : (int64_t)finding->rows.height;
    if (finding->count == 0) table_free(&dossier->findings[--dossier->count].rows);
    return true;
}

/* The object's own rows, and then how many rows of the family's other views link to them. */
static bool search_home(Catalog *catalog, const Family *family, const Mention *home,
                        Dossier *dossier, Error *error) {
    const Finding own = {.view = home->view, .column = home->column};
    if (!search_view(catalog, own, dossier, error)) return false;
    for (const Link *link = family->links; link && link->view; link++) {
        const bool leads_home = same_text(link->target_view, home->view) &&
                                same_text(link->target_column, home->column);
        if (!leads_home || same_text(link->view, home->view)) continue;
        const bool many = !family->companion || !same_text(link->view, family->companion);
        const Finding others = {.view = link->view, .column = link->column, .many = many};
        if (!search_view(catalog, others, dossier, error)) return false;
    }
    return true;
}

static bool search_views(Catalog *catalog, Dossier *dossier, Error *error) {
    if (!buffer_check(&dossier->label, error)) return false;
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            if (!starts_with(buffer_text(&dossier->label), mention->prefix)) continue;
            if (!search_home(catalog, families[i], mention, dossier, error)) return false;
        }
    return true;
}

/* The stored labels that some text may be meant for: by one slip, or for want of a prefix. */
typedef struct {
    const char *text;
    char label[NEAREST_SIZE]; /* the last that was found */
    size_t count;
} Guesses;

static bool guess_from(Catalog *catalog, const Mention *mention, Guesses *guesses, Error *error) {
    bool there = false;
    if (!catalog_has(catalog, mention->view, &there, error)) return false;
    if (!there) return true;
    AUTO(buffer_free) Buffer head = {0};
    buffer_printf(&head, "SELECT %s FROM ", mention->column);
    Cursor *labels = catalog_select_named(catalog, buffer_text(&head), mention->view, "", error);
    for (const Cell *row; (row = cursor_next(labels));) {
        const char *label = as_text(row[0]);
        if (!starts_with(label, mention->prefix) || same_text(label, guesses->label)) continue;
        const bool lacks_prefix = same_text(label + strlen(mention->prefix), guesses->text);
        if (!lacks_prefix && edit_distance(span_of(label), span_of(guesses->text)) > 1) continue;
        snprintf(guesses->label, sizeof guesses->label, "%s", label);
        guesses->count++;
    }
    return cursor_close(labels, error);
}

/* For text that is no label. It gets a suggestion only if one label alone is likely. */
static bool fail_malformed(Catalog *catalog, const char *text, const char *fault, Error *error) {
    const Family *family = family_of_label(text);
    Guesses guesses = {.text = text};
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            if (family && family != families[i]) continue;
            if (!guess_from(catalog, mention, &guesses, error)) return false;
        }
    if (family && guesses.count != 1) return FAIL(error, "%s", fault);
    error_set(error, "nothing in %s has the label %.100s", catalog->path, text);
    if (guesses.count != 1) return FAIL_ALSO(error, "; %s", fault);
    error_suggest(error, "", guesses.label);
    return false;
}

static bool fail_not_stored(const Catalog *catalog, const Family *family, bool held,
                            const LabelFacts *facts, Error *error) {
    if (held) error_set(error, "%s does not store %s", catalog->path, buffer_text(&facts->label));
    else fail_no_family(family, catalog->path, error);
    if (held && facts->reason) error_append(error, ": %s", facts->reason);
    if (held && facts->options.length > 0)
        error_append(error, "; 'ludex generate %s %s' would add it", family->name,
                     buffer_text(&facts->options));
    return FAIL_ALSO(error, "; 'ludex %s %s' answers without a catalog", facts->tool,
                     facts->tool_word ? facts->tool_word : buffer_text(&facts->label));
}

static bool fail_no_label(Catalog *catalog, const char *text, Error *error) {
    AUTO(buffer_free) Buffer advice = {0};
    for (size_t i = 0; families[i]; i++) {
        if (!families[i]->usual_label) continue;
        buffer_add_text(&advice, advice.length == 0 ? "labels look like " : ", ");
        buffer_add_text(&advice, families[i]->usual_label);
    }
    return fail_malformed(catalog, text, buffer_text(&advice), error);
}

/* For text that the catalog does not have as it stands. */
static bool search_canonical(Catalog *catalog, const char *text, Dossier *dossier,
                             LabelFacts *facts, Error *error) {
    const Family *family = family_of_label(text);
    if (!family) return fail_no_label(catalog, text, error);
    bool held = false;
    if (!catalog_has(catalog, family->mentions->view, &held, error)) return false;
    Error fault;
    if (!family->read_label(text, facts, &fault))
        return held ? fail_malformed(catalog, text, fault.message, error)
                    : fail_no_family(family, catalog->path, error);
    if (!buffer_check(&facts->label, error)) return false;
    dossier->label.length = 0;
    buffer_add_text(&dossier->label, buffer_text(&facts->label));
    if (!search_views(catalog, dossier, error)) return false;
    if (!same_text(text, buffer_text(&facts->label)))
        context_note(catalog->context, "%s is another way to write %s", text,
                     buffer_text(&facts->label));
    dossier->unstored = dossier->count == 0;
    return !dossier->unstored || fail_not_stored(catalog, family, held, facts, error);
}

bool catalog_look_up(Catalog *catalog, const char *label, Dossier *dossier, Error *error) {
    const Span typed = span_trim(span_of(label));
    for (size_t i = 0; i < typed.length; i++)
        buffer_add_char(&dossier->label, lower_case(typed.start[i]));
    if (!search_views(catalog, dossier, error)) return false;
    if (dossier->count > 0 && dossier->findings[0].many)
        context_note(catalog->context, "%s does not store %s itself, only rows that refer to it",
                     catalog->path, buffer_text(&dossier->label));
    if (dossier->count > 0) return true;
    AUTO(free_pointer)
    char *text = copy_text(buffer_text(&dossier->label), dossier->label.length, error);
    AUTO(label_facts_free) LabelFacts facts = {0};
    return text && search_canonical(catalog, text, dossier, &facts, error);
}

void dossier_free(Dossier *dossier) {
    while (dossier->count > 0) table_free(&dossier->findings[--dossier->count].rows);
    buffer_free(&dossier->label);
}

static bool is_found(const Catalog *catalog, const Mention *mention, sqlite3_stmt **search,
                     const char *text) {
    if (!*search) {
        char *sql =
            sqlite3_mprintf("SELECT 1 FROM %s WHERE %s = ?1", mention->view, mention->column);
        sqlite3_prepare_v2(catalog->db, sql, -1, search, NULL);
        sqlite3_free(sql);
    }
    if (!*search) return false; /* the catalog lacks that family */
    sqlite3_bind_text(*search, 1, text, -1, SQLITE_STATIC);
    const bool found = sqlite3_step(*search) == SQLITE_ROW;
    sqlite3_reset(*search);
    return found;
}

bool label_is_stored(LabelTest *test, const char *text) {
    size_t number = 0;
    for (size_t i = 0; test->catalog->db && families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view && number < MAX_MENTIONS;
             mention++, number++)
            if (starts_with(text, mention->prefix) &&
                is_found(test->catalog, mention, &test->searches[number], text))
                return true;
    return false;
}

void label_test_free(LabelTest *test) {
    for (size_t i = 0; i < MAX_MENTIONS; i++) sqlite3_finalize(test->searches[i]);
}
