#include "ludex/query/saved.h"

#include "ludex/base/embedded.h"
#include "ludex/base/nearest.h"
#include "ludex/query/user_sql.h"
#include "ludex/read/flags.h"
#include "ludex/read/input.h"
#include "ludex/rows/table.h"

#include <glob.h>
#include <stdlib.h>

enum { MAX_SQL = 16 << 20 };

/* Each is a row of its name, and its text or else its file. */
typedef enum { SAVED_NAME, SAVED_TEXT, SAVED_FILE, SAVED_COLUMNS } SavedColumn;

static Cell name_of(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    return cell_span((Span){name, strlen(name) - strlen(".sql")});
}

static bool find_in_folder(Span folder, Table *all, Error *error) {
    Buffer pattern = {0};
    for (size_t i = 0; i < folder.length; i++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", folder.start[i]) ? "\\" : "",
                      folder.start[i]);
    buffer_add_text(&pattern, "/*.sql");
    glob_t found = {0};
    bool ok = buffer_check(&pattern, error);
    if (ok) glob(buffer_text(&pattern), 0, NULL, &found);
    for (size_t i = 0; ok && i < found.gl_pathc; i++)
        ok = SINK_ROW(&all->sink, error, name_of(found.gl_pathv[i]), cell_null(),
                      cell_text(found.gl_pathv[i]));
    globfree(&found);
    buffer_free(&pattern);
    return ok;
}

static bool find_all(Table *all, Error *error) {
    static const Column columns[SAVED_COLUMNS] = {
        {.name = "name"}, {.name = "text"}, {.name = "file"}};
    bool ok = sink_begin(&all->sink, columns, SAVED_COLUMNS, error);
    for (const EmbeddedFile *file = embedded_files; ok && file->path; file++)
        ok = !starts_with(file->path, "sql/queries/") ||
             SINK_ROW(&all->sink, error, name_of(file->path), cell_text(file->text), cell_null());
    const char *folders = getenv("LUDEX_QUERIES");
    for (Span rest = span_of(folders ? folders : ""), folder; ok && span_next(&rest, ":", &folder);)
        ok = find_in_folder(folder, all, error);
    return ok;
}

/* The first with this name, or the table's height. */
static size_t row_named(const Table *all, const char *name) {
    size_t row = 0;
    while (row < all->height && !same_name(as_text(table_row(all, row)[SAVED_NAME]), name)) row++;
    return row;
}

static bool read_file(UserSql *sql, Context *context, const char *path, const char *origin,
                      const char *encoding, Error *error) {
    Input input;
    Buffer text = {0};
    const bool ok = input_open(&input, context, path, encoding, error) &&
                    input_read_all(&input, MAX_SQL, &text, error);
    /* To SQLite only LF ends a comment, so in a file without any, one would swallow the rest. */
    const bool has_lf = strchr(buffer_text(&text), '\n');
    for (size_t i = 0; !has_lf && i < text.length; i++)
        if (text.bytes[i] == '\r') text.bytes[i] = '\n';
    user_sql_add(sql, origin ? origin : input.name, buffer_span(&text));
    input_close(&input);
    buffer_free(&text);
    return ok;
}

bool user_sql_read_file(UserSql *sql, Context *context, const char *path, const char *encoding,
                        Error *error) {
    return read_file(sql, context, path, NULL, encoding, error);
}

static bool load_row(UserSql *sql, Context *context, const Cell *saved, const char *origin,
                     Error *error) {
    if (saved[SAVED_FILE].type != CELL_NULL)
        return read_file(sql, context, as_text(saved[SAVED_FILE]), origin, NULL, error);
    user_sql_add(sql, origin, saved[SAVED_TEXT].text);
    return true;
}

static bool list_one(Context *context, const Cell *saved, Sink *rows, Error *error) {
    UserSql sql = {0};
    Buffer parameters = {0};
    bool ok = load_row(&sql, context, saved, "", error);
    Parameter parameter;
    for (Span rest = buffer_span(&sql.text); parameter_next(&rest, &parameter);) {
        buffer_separate(&parameters, " ");
        buffer_add(&parameters, parameter.name.start, parameter.name.length);
        if (parameter.preset.start)
            buffer_printf(&parameters, "=%.*s", SPAN_SHOWN(parameter.preset));
    }
    const char *text = buffer_text(&sql.text);
    const bool asks = starts_with(text, "--") && text[2 + strspn(text + 2, " ")] != ':';
    ok = ok && buffer_check(&parameters, error) &&
         SINK_ROW(rows, error, saved[SAVED_NAME],
                  parameters.length ? cell_buffer(&parameters) : cell_null(),
                  asks ? cell_span(span_trim((Span){text + 2, strcspn(text + 2, "\r\n")}))
                       : cell_null());
    buffer_free(&parameters);
    user_sql_free(&sql);
    return ok;
}

bool saved_list(Context *context, Sink *rows, Error *error) {
    static const Column columns[] = {
        {"query", CELL_TEXT, "Its name, for ludex sql @NAME"},
        {"parameters", CELL_TEXT, "What it takes by --param, with any defaults"},
        {"question", CELL_TEXT, "What it answers"}};
    Table all = table_new();
    bool ok = find_all(&all, error) && sink_begin(rows, columns, COUNT_OF(columns), error);
    for (size_t row = 0; ok && row < all.height; row++) {
        const Cell *saved = table_row(&all, row);
        if (row_named(&all, as_text(saved[SAVED_NAME])) == row)
            ok = list_one(context, saved, rows, error);
        else
            context_note(context, "%s is hidden by an earlier query of that name; rename it",
                         as_text(saved[SAVED_FILE]));
    }
    table_free(&all);
    return ok;
}

static bool fail_no_query(const Table *all, const char *name, Error *error) {
    Nearest nearest = nearest_to(span_of(name + 1));
    for (size_t row = 0; row < all->height; row++)
        nearest_offer(&nearest, as_text(table_row(all, row)[SAVED_NAME]));
    error_set(error, "no such saved query: %.80s", name);
    return !nearest_suggest(&nearest, "@", error) &&
           FAIL_ALSO(error, "; 'ludex list --queries' shows them all");
}

bool saved_load(UserSql *sql, Context *context, const char *name, Error *error) {
    Table all = table_new();
    bool ok = find_all(&all, error);
    const size_t row = row_named(&all, name + 1);
    ok = ok && (row < all.height ? load_row(sql, context, table_row(&all, row), name, error)
                                 : fail_no_query(&all, name, error));
    table_free(&all);
    return ok;
}

bool user_sql_read(UserSql *sql, Context *context, const char *word, const Arguments *arguments,
                   Error *error) {
    if (word[0] == '@' && !names_file(context, word)) return saved_load(sql, context, word, error);
    /* A name like that with no file behind it is a mistyped name, not a statement. */
    const bool meant_as_file = ends_with_any_case(word, ".sql") && !strpbrk(word, " \n");
    if (names_file(context, word) || meant_as_file)
        return user_sql_read_file(sql, context, word, option_text(arguments, &encoding_option),
                                  error);
    user_sql_add(sql, "the SQL", span_of(word));
    return true;
}
