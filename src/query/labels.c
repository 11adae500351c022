#include "ludex/query/labels.h"

#include "ludex/catalog/families.h"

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
