/* A sheet's columns get names that SQL takes without quotes, and its rows a table. */
#include "ludex/catalog/import.h"

#include "ludex/base/memory.h"

enum { LONGEST_NAME = 120 };

/* SQLite takes many of its keywords as names. Whether it takes this one, it alone can say. */
static bool is_reserved(const char *name) {
    if (!sqlite3_keyword_check(name, (int)strlen(name)))
        return same_text(name, "true") || same_text(name, "false");
    sqlite3 *db = NULL;
    sqlite3_stmt *statement = NULL;
    char *sql =
        sqlite3_mprintf("SELECT %s IS 7 FROM (SELECT 7 AS \"%w\") WHERE %s = 7", name, name, name);
    const bool usable = sql && sqlite3_open(":memory:", &db) == SQLITE_OK &&
                        sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK &&
                        sqlite3_step(statement) == SQLITE_ROW;
    sqlite3_finalize(statement);
    sqlite3_close(db);
    sqlite3_free(sql);
    return !usable;
}

static bool is_name_character(int32_t c) {
    if (c < 0x80) return c > 0 && is_word((char)c);
    /* The signs of Latin-1, general punctuation up to the currencies, that of CJK, and the BOM. */
    const bool punctuation = c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2000 && c <= 0x20CF) ||
                             (c >= 0x3000 && c <= 0x3003) || c == 0xFEFF;
    return !punctuation;
}

/* "Price (EUR)" is price_eur, "2024" column_2024, "Order" order_, and a blank third column_3. */
static void add_usable_name(const char *header, size_t place, Buffer *out) {
    AUTO(buffer_free) Buffer name = {0};
    bool gap = false;
    for (Span rest = span_of(header); rest.length > 0 && name.length < LONGEST_NAME;) {
        const int32_t c = utf8_next(&rest);
        if (is_name_character(c) && gap) buffer_separate(&name, "_");
        gap = !is_name_character(c);
        if (!gap) utf8_add(&name, character_lower(c));
    }
    const char *text = buffer_text(&name);
    if (!*text) buffer_printf(out, "column_%zu", place);
    else
        buffer_printf(out, "%s%s%s", is_digit(*text) ? "column_" : "", text,
                      is_reserved(text) ? "_" : "");
    out->failed |= name.failed;
}

static Column *name_columns(const Sheet *sheet, Error *error) {
    AUTO(buffer_free) Buffer names = {0};
    for (size_t i = 0; i < sheet->width; i++) {
        add_usable_name(sheet->columns[i].name, i + 1, &names);
        buffer_add_char(&names, '\0');
    }
    AUTO(free_pointer) Column *named = allocate(sheet->width, sizeof(Column), error);
    if (!named || !buffer_check(&names, error)) return NULL;
    const char *name = names.bytes;
    for (size_t i = 0; i < sheet->width; i++, name += strlen(name) + 1)
        named[i] = (Column){.name = name, .type = sheet->columns[i].type};
    return columns_copy(named, sheet->width, true, error);
}

static bool pour_sheet(void *source, const Affinity *affinities, Sink *sink, Error *error) {
    Import *import = source;
    /* Appended to a column of text, 1.50 stays as it was typed. In a column of numbers, the text to
     * complain of is the first that is no number. */
    for (size_t i = 0; affinities && i < import->sheet.width; i++) {
        if (affinities[i] == AFFINITY_TEXT) import->sheet.columns[i].type = CELL_TEXT;
        const int64_t word_line = import->sheet.evidence[import->sheet.fields[i]].word_line;
        if (word_line == 0 || (affinities[i] != AFFINITY_INTEGER && affinities[i] != AFFINITY_REAL))
            continue;
        error_set(error,
                  "the column %.80s holds numbers, and this value is not plainly one; mend it, or "
                  "import into another table",
                  import->delivery.columns[i].name);
        return reader_fail_at(&import->sheet.file.reader, word_line, error);
    }
    return sheet_pour(&import->sheet, sink, error);
}

bool import_read(Import *import, Context *context, const char *path, const Arguments *arguments,
                 Error *error) {
    Sheet *sheet = &import->sheet;
    if (!reader_open(&sheet->file.reader, context, path, NULL, arguments, error)) return false;
    if (!sheet_read(sheet, error)) return false;
    Column *columns = name_columns(sheet, error);
    import->delivery = (Delivery){columns, sheet->columns, sheet->width, pour_sheet, import};
    return columns != NULL;
}

void import_free(Import *import) {
    free(import->delivery.columns);
    sheet_free(&import->sheet);
}

bool catalog_import(Catalog *catalog, const char *path, const Arguments *arguments, Error *error) {
    if (!into_check(catalog, arguments, error)) return false;
    AUTO(import_free) Import import = {0};
    if (!import_read(&import, catalog->context, path, arguments, error)) return false;
    return into_deliver(catalog, arguments, &import.delivery, error);
}
