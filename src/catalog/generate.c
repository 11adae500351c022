#include "ludex/catalog/generate.h"

#include "ludex/catalog/dependents.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/install.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/room.h"
#include "ludex/catalog/statement.h"

typedef struct {
    Catalog *catalog;
    Arguments *arguments;
    bool chosen[MAX_FAMILIES];
    Plan plans[MAX_FAMILIES];
    Buffer dropped; /* the earlier options that this replaces */
} Generation;

static bool adopt_options(Generation *generation, const Cell *recorded, bool *found, Error *error) {
    const bool all = generation->arguments->word_count == 0;
    for (size_t i = 0; families[i]; i++) {
        if (!same_text(families[i]->name, as_text(recorded[0]))) continue;
        found[i] = true;
        generation->chosen[i] |= all;
        return !generation->chosen[i] ||
               arguments_parse(generation->arguments, families[i]->options, as_text(recorded[1]),
                               error);
    }
    return !all || family_find(as_text(recorded[0]), error);
}

static bool read_like(Generation *generation, const char *path, Error *error) {
    Catalog like = {.context = generation->catalog->context,
                    .path = path,
                    .patience = generation->catalog->patience};
    if (!catalog_open(&like, ACCESS_READ, error)) return FAIL_AT(error, "--like");
    Cursor *rows =
        catalog_select(&like, "SELECT family, options FROM catalog_families", NO_VALUES, error);
    bool ok = true, found[MAX_FAMILIES] = {false}, any = false;
    for (const Cell *row; ok && (row = cursor_next(rows)); any = true)
        ok = adopt_options(generation, row, found, error);
    ok = cursor_finish(rows, ok, error) && (any || FAIL(error, "it holds no family"));
    catalog_close(&like);
    for (size_t i = 0; ok && families[i]; i++)
        ok = found[i] || !generation->chosen[i] ||
             FAIL(error, "it does not hold the family %s", families[i]->name);
    return ok || FAIL_AT(error, "--like %s", path);
}

/* All that can be known to be wrong is found here, before the file is touched. */
static bool make_plans(Generation *generation, Error *error) {
    double bytes = 0, memory = 0;
    for (size_t i = 0; families[i]; i++) {
        const Family *family = families[i];
        const Option *given = first_given(generation->arguments, family->options);
        Plan *plan = &generation->plans[i];
        if (!generation->chosen[i] && given)
            return FAIL(error, "--%s is an option of %s, which is not being generated; name it too",
                        given->name, family->name);
        if (!generation->chosen[i]) continue;
        if (!family->plan(generation->arguments, plan, error)) return false;
        if (given)
            context_note(generation->catalog->context, "%s will take about %s. %s", family->name,
                         size_text(plan->bytes).text, buffer_text(&plan->completeness));
        bytes += plan->bytes;
        memory = fmax(memory, plan->memory);
    }
    return check_room(generation->catalog, bytes, memory, error);
}

static bool note_dropped_options(Generation *generation, const Family *family, Error *error) {
    Buffer usual = {0}, now = {0};
    arguments_format(&(Arguments){0}, family->options, &usual);
    arguments_format(generation->arguments, family->options, &now);
    Cursor *rows = catalog_select(generation->catalog,
                                  "SELECT options FROM catalog_family_rows WHERE family = ?1",
                                  VALUES(cell_text(family->name)), error);
    const Cell *row = cursor_next(rows);
    if (row && !same_text(as_text(row[0]), buffer_text(&usual)) &&
        !same_text(as_text(row[0]), buffer_text(&now))) {
        buffer_separate(&generation->dropped, ", ");
        buffer_printf(&generation->dropped, "%s (%s)", family->name, as_text(row[0]));
    }
    buffer_free(&usual);
    buffer_free(&now);
    return cursor_close(rows, error);
}

static bool write_families(Generation *generation, Error *error) {
    Catalog *catalog = generation->catalog;
    const double start = seconds_now();
    /* This mends the catalog's own tables if they are gone. */
    if (!catalog->missing && !install_self(catalog, error)) return false;
    AUTO(breakage_free) Breakage breakage = {0};
    if (!breakage_begin(&breakage, catalog, "", error)) return false;
    AUTO(buffer_free) Buffer names = {0};
    for (size_t i = 0; families[i]; i++) {
        if (!generation->chosen[i]) continue;
        if (!note_dropped_options(generation, families[i], error)) return false;
        buffer_separate(&names, ", ");
        buffer_add_text(&names, families[i]->name);
    }
    if (!install_families(catalog, generation->chosen, generation->plans, generation->arguments,
                          error))
        return false;
    AUTO(buffer_free) Buffer lost = {0};
    if (!install_self(catalog, error)) return false;
    if (!breakage_find(&breakage, catalog, "", &lost, error)) return false;
    if (!catalog_commit(catalog, error)) return false;
    tell_what_was_lost(catalog, &lost);
    if (generation->dropped.length > 0)
        context_note(catalog->context,
                     "this dropped the earlier options of %s; next time --like %s keeps them",
                     buffer_text(&generation->dropped), catalog->path);
    context_note(catalog->context, "wrote %s to %s in %.1f s", buffer_text(&names), catalog->path,
                 seconds_now() - start);
    return true;
}

bool catalog_generate(Catalog *catalog, Arguments *arguments, const char *like, Error *error) {
    Generation generation = {.catalog = catalog, .arguments = arguments};
    for (size_t i = 0; families[i]; i++) generation.chosen[i] = arguments->word_count == 0 && !like;
    const bool ok = families_choose(arguments, generation.chosen, error) &&
                    (!like || read_like(&generation, like, error)) &&
                    make_plans(&generation, error) && catalog_open(catalog, ACCESS_CREATE, error) &&
                    write_families(&generation, error);
    catalog_close(catalog);
    for (size_t i = 0; families[i]; i++) buffer_free(&generation.plans[i].completeness);
    buffer_free(&generation.dropped);
    return ok;
}
