#include "ludex/catalog/permit.h"

#include "ludex/base/text.h"

bool check_name_is_users(const char *name, Error *error) {
    static const char *const prefixes[] = {"catalog_", "dice_",   "dobble_", "cube_",
                                           "horse_",   "sudoku_", "ludex_",  "sqlite_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with_any_case(name, prefixes[i]))
            return FAIL(
                error,
                "names that start with %s belong to %s, so %.80s cannot be yours; try my_%.80s",
                prefixes[i], i + 1 < COUNT_OF(prefixes) ? "ludex" : "SQLite", name, name);
    return true;
}

bool is_users_name(const char *name) {
    Error reserved;
    return check_name_is_users(name, &reserved);
}

static bool is_borrowed(const Catalog *catalog, const char *name) {
    const Buffer *names = &catalog->borrowed;
    for (size_t at = 0; at < names->length; at += strlen(names->bytes + at) + 1)
        if (same_name(names->bytes + at, name)) return true;
    return false;
}

static bool may_change(Permit *permit, const char *schema, const char *name, Error *error) {
    const bool temporary = same_name(schema, "temp");
    if (temporary ? is_borrowed(permit->catalog, name) : !same_name(schema, "main"))
        return FAIL(error, "%.80s comes from --attach, which is read-only",
                    temporary ? name : schema);
    /* Only users' tables have AUTOINCREMENT, whose counters sqlite_sequence holds. */
    if (!is_users_name(name) && !same_name(name, "sqlite_sequence"))
        return FAIL(error,
                    "%.80s belongs to %s, and is read-only; keep changes in a table of your own",
                    name, starts_with_any_case(name, "sqlite_") ? "SQLite" : "ludex");
    permit->changes = true;
    if (temporary || permit->may_write) return true;
    if (permit->catalog->context->for_page)
        return FAIL(error, "SQL here is read-only, but a query may make TEMP tables for itself");
    return FAIL(error,
                "SQL here is read-only; add --write to change your own tables, or make them TEMP");
}

/* `owner` is the table of an index or trigger, or NULL. */
static bool may_create(Permit *permit, const char *schema, const char *name, const char *owner,
                       Error *error) {
    permit->defines = true;
    if (starts_with(name, "sqlite_")) return true; /* its own helpers, which a user cannot name */
    return check_name_is_users(name, error) &&
           may_change(permit, schema, owner ? owner : name, error);
}

/* Merely reading an R-tree prepares statements that would change its rows, so these are let pass
 * where the connection itself cannot write. */
static bool may_change_rows(Permit *permit, const char *schema, const char *table, Error *error) {
    /* SQLite itself keeps users from its schema table, and asks about it even for json_each. */
    if (is_one_of(table, "sqlite_master sqlite_temp_master")) return true;
    if (permit->defines && starts_with(table, "sqlite_")) return true;
    if (may_change(permit, schema, table, error)) return true;
    if (!is_users_name(table) || sqlite3_db_readonly(permit->catalog->db, schema) != 1)
        return false;
    if (!permit->refused) permit->refusal = *error;
    permit->lacks_write = permit->changes = true;
    return true;
}

static bool may_use_pragma(Permit *permit, const char *name, const char *value, Error *error) {
    /* A dump starts with this. SQLite would pass over it, since a transaction is open. */
    if (value && same_name(name, "foreign_keys")) {
        permit->catalog->foreign_keys_off = is_one_of(value, "off no false 0");
        return true;
    }
    if (value && permit->may_write && same_name(name, "writable_schema")) {
        permit->sets_writable_schema = true;
        return true;
    }
    if (same_name(name, "defer_foreign_keys")) return true;
    if (is_one_of(name, "table_info table_xinfo table_list index_list index_info index_xinfo "
                        "foreign_key_list foreign_key_check integrity_check quick_check"))
        return true;
    if (!value && !is_one_of(name, "optimize incremental_vacuum wal_checkpoint")) return true;
    return FAIL(error, "the settings of the catalog are read-only; PRAGMA may only ask for them");
}

static void remember(Buffer *kept, const char *schema, const char *name) {
    if (same_name(schema, "main") && kept->length == 0) buffer_add_text(kept, name);
}

/* What `first` and `second` are for each action: https://www.sqlite.org/c3ref/c_alter_table.html */
static bool may_do(Permit *permit, int action, const char *first, const char *second,
                   const char *schema, Error *error) {
    switch (action) {
    case SQLITE_READ: permit->reads = true; /* fall through */
    case SQLITE_SELECT:
    case SQLITE_FUNCTION:
    case SQLITE_RECURSIVE: return true;
    case SQLITE_SAVEPOINT: permit->controls = true; return true;
    case SQLITE_PRAGMA: return may_use_pragma(permit, first, second, error);
    case SQLITE_TRANSACTION:
        permit->controls = true;
        if (permit->real_transactions) return true;
        permit->begins = same_text(first, "BEGIN");
        permit->commits = same_text(first, "COMMIT");
        return permit->begins || permit->commits ||
               FAIL(error, "ROLLBACK undoes the whole script, so the catalog is unchanged; to undo "
                           "a part, use a SAVEPOINT");
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE: return may_change_rows(permit, schema, first, error);
    case SQLITE_CREATE_VIEW:
        remember(&permit->new_view, schema, first);
        return may_create(permit, schema, first, NULL, error);
    case SQLITE_CREATE_TABLE: remember(&permit->defined_table, schema, first); /* fall through */
    case SQLITE_CREATE_VTABLE:
    case SQLITE_CREATE_TEMP_TABLE:
    case SQLITE_CREATE_TEMP_VIEW: return may_create(permit, schema, first, NULL, error);
    case SQLITE_CREATE_TRIGGER:
        remember(&permit->new_trigger_table, schema, second); /* fall through */
    case SQLITE_CREATE_INDEX:
    case SQLITE_CREATE_TEMP_INDEX:
    case SQLITE_CREATE_TEMP_TRIGGER: return may_create(permit, schema, first, second, error);
    case SQLITE_ALTER_TABLE:
        permit->defines = permit->alters = true;
        remember(&permit->defined_table, first, second);
        return may_change(permit, first, second, error);
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
        return FAIL(error, "SQL cannot open other files; --attach NAME=FILE adds one, read-only");
    default: /* DROP, ANALYZE and REINDEX, which all name their object first */
        permit->defines = true;
        permit->drops |= action != SQLITE_ANALYZE && action != SQLITE_REINDEX;
        if (first && starts_with(first, "sqlite_autoindex_")) first += strlen("sqlite_autoindex_");
        return first && schema ? may_change(permit, schema, first, error)
                               : FAIL(error, "SQL here is read-only");
    }
}

static int authorize(void *state, int action, const char *first, const char *second,
                     const char *schema, const char *view) {
    Permit *permit = state;
    const char *name = action == SQLITE_FUNCTION ? second : first;
    const bool uses = action == SQLITE_READ || action == SQLITE_FUNCTION || action == SQLITE_SELECT;
    if (uses && permit->observe) permit->observe(permit->state, name ? name : "", view);
    Error refusal;
    if (may_do(permit, action, first, second, schema, &refusal)) {
        if (action == SQLITE_TRANSACTION && !permit->real_transactions) return SQLITE_IGNORE;
        return action == SQLITE_PRAGMA && permit->sets_writable_schema ? SQLITE_IGNORE : SQLITE_OK;
    }
    if (view) error_place(&refusal, "in the trigger %.80s", view);
    if (!permit->refused) permit->refusal = refusal;
    permit->refused = true;
    return SQLITE_DENY;
}

void permit_begin(Permit *permit) {
    sqlite3_set_authorizer(permit->catalog->db, authorize, permit);
}

void permit_end(Permit *permit) {
    sqlite3_set_authorizer(permit->catalog->db, NULL, NULL);
    buffer_free(&permit->new_view);
    buffer_free(&permit->defined_table);
    buffer_free(&permit->new_trigger_table);
}
