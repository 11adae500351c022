/* Splitting a script into statements, and what they may do without --write. The catalog is in
 * memory and could be written, so only catalog/permit.c stands in the way. */
#include "target.h"

#include "ludex/catalog/open.h"
#include "ludex/cli/shell.h"
#include "ludex/query/host.h"
#include "ludex/query/run.h"
#include "ludex/write/writer.h"

static const char setup[] =
    "CREATE TABLE mine (a UNIQUE); CREATE TABLE log (a); INSERT INTO mine VALUES (1), (2);"
    "CREATE TRIGGER logging AFTER INSERT ON mine BEGIN INSERT INTO log VALUES (new.a); END;"
    "CREATE TABLE horse_rows (a); CREATE VIEW horse_view AS SELECT * FROM horse_rows;";

static void run_statements(Script *script, Output *output) {
    Error error = {0};
    bool ok = true;
    while (ok && script_has_more(script)) {
        const size_t start = script->at;
        Sink *rows = writer_open(output, (Style){.format = FORMAT_CSV, .digits = 15}, &error);
        ok = rows && script_step(script, rows, &error);
        sink_free(rows);
        if (script->at > script->sql->text.length || (ok && script->at <= start)) abort();
    }
    expect_a_reason(ok, &error);
}

static void open_catalog(Catalog *catalog, Context *context) {
    Error error;
    *catalog = catalog_with_functions(context, "memory", 0);
    if (!catalog_open(catalog, ACCESS_SCRATCH, &error)) abort();
    if (sqlite3_exec(catalog->db, setup, NULL, NULL, NULL) != SQLITE_OK) abort();
    sqlite3_limit(catalog->db, SQLITE_LIMIT_LENGTH, 1 << 20);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const Arguments none;
    static Context context;
    static Catalog catalog;
    context_init(&context);
    if (!catalog.db) open_catalog(&catalog, &context);
    if (sqlite3_exec(catalog.db, "BEGIN", NULL, NULL, NULL) != SQLITE_OK) abort();
    sqlite3_int64 size_before = 0, size_after = 0;
    unsigned char *before = sqlite3_serialize(catalog.db, "main", &size_before, 0);

    UserSql sql = {0};
    user_sql_add(&sql, "the SQL", (Span){(const char *)bytes, strnlen((const char *)bytes, size)});
    shell_is_complete(buffer_text(&sql.text));
    Script script = {&catalog, &sql, &none, .giving = GIVE_EACH};
    Output output = {.context = &context, .name = "memory"};
    impatient_context(&context);
    run_statements(&script, &output);

    context_init(&context);
    unsigned char *after = sqlite3_serialize(catalog.db, "main", &size_after, 0);
    if (!before || !after || size_before != size_after ||
        memcmp(before, after, (size_t)size_before) != 0)
        abort();
    sqlite3_free(before);
    sqlite3_free(after);
    output_close(&output);
    script_free(&script);
    user_sql_free(&sql);
    sqlite3_exec(catalog.db, "ROLLBACK", NULL, NULL, NULL); /* drops the temporary tables */
    catalog.foreign_keys_off = false;
    return 0;
}
