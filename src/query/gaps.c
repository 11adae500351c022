#include "ludex/query/gaps.h"

#include "ludex/catalog/statement.h"

void gaps_observe(void *state, const char *name, const char *view) {
    (void)name;
    GapWatch *watch = state;
    for (size_t i = 0; view && families[i]; i++)
        for (const Gap *gap = families[i]->gaps; gap && gap->view; gap++)
            if (same_name(view, gap->view))
                watch->read[i] |= UINT64_C(1) << (gap - families[i]->gaps);
}

static bool tell_if_empty(Catalog *catalog, const Family *family, const Gap *gap, Error *error) {
    Buffer sql = {0};
    buffer_printf(
        &sql,
        "SELECT options FROM catalog_families WHERE family = ?1 AND NOT EXISTS (SELECT 1 FROM %s)",
        gap->view);
    Cursor *found =
        buffer_check(&sql, error)
            ? catalog_select(catalog, buffer_text(&sql), VALUES(cell_text(family->name)), error)
            : NULL;
    const Cell *options = cursor_next(found);
    if (options)
        context_note(catalog->context, "%s is empty, since %s was generated with %s; it needs %s",
                     gap->view, family->name, as_text(*options), gap->needs);
    buffer_free(&sql);
    return cursor_close(found, error);
}

bool gaps_tell(Catalog *catalog, const GapWatch *watch, Error *error) {
    /* A view of that name may be another file's. */
    for (size_t i = 0; !catalog->attached && families[i]; i++)
        for (uint64_t left = watch->read[i]; left; left &= left - 1)
            if (!tell_if_empty(catalog, families[i], &families[i]->gaps[__builtin_ctzll(left)],
                               error))
                return false;
    return true;
}
