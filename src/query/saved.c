#include "ludex/query/saved.h"

#include "ludex/base/embedded.h"
#include "ludex/base/nearest.h"
#include "ludex/read/flags.h"
#include "ludex/read/input.h"
#include "ludex/rows/table.h"

#include <glob.h>
#include <stdlib.h>

enum { MAX_SQL = 16 << 20 };

/* Each query is a row of its name, and its text or else its file. */
static const Column saved_columns[] = {{.name = "name"}, {.name = "text"}, {.name = "file"}};

static bool add_query(Table *all, const char *path, const char *text, Error *error) {
    const char *name = strrchr(path, '/') + 1;
    return SINK_ROW(&all->sink, error, cell_span((Span){name, strlen(name) - strlen(".sql")}),
                    cell_text(text), cell_text(text ? NULL : path));
}

static bool find_in_folder(Span folder, Table *all, Error *error) {
    AUTO(buffer_free) Buffer pattern = {0};
    for (size_t i = 0; i < folder.length; i++) {
        if (strchr("*?[\\", folder.start[i])) buffer_add_char(&pattern, '\\');
        buffer_add_char(&pattern, folder.start[i]);
    }
    buffer_add_text(&pattern, "/*.sql");
    if (!buffer_check(&pattern, error)) return false;
    AUTO(globfree) glob_t found = {0};
    glob(buffer_text(&pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!add_query(all, found.gl_pathv[i], NULL, error)) return false;
    return true;
}

static bool find_all(Table *all, Error *error) {
    if (!sink_begin(&all->sink, saved_columns, COUNT_OF(saved_columns), error)) return false;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (!starts_with(file->path, "sql/queries/")) continue;
        if (!add_query(all, file->path, file->text, error)) return false;
    }
    const char *folders = getenv("LUDEX_QUERIES");
    for (Span rest = span_of(folders ? folders : ""), folder; span_next(&rest, ":", &folder);)
        if (!find_in_folder(folder, all, error)) return false;
    return true;
}

/* The first with this name, or the table's height. */
static size_t row_named(const Table *all, const char *name) {
    size_t row = 0;
    while (row < all->height && !same_name(as_text(table_cell(all, row, "name")), name)) row++;
    return row;
}

static bool read_file(UserSql *sql, Context *context, const char *path, const char *origin,
                      const char *encoding, Error *error) {
    AUTO(input_close) Input input = {0};
    AUTO(buffer_free) Buffer text = {0};
    if (!input_open(&input, context, path, encoding, error)) return false;
    if (!input_read_all(&input, MAX_SQL, &text, error)) return false;
    /* To SQLite only LF ends a comment, so in a file without any, one would swallow the rest. */
    const bool has_lf = strchr(buffer_text(&text), '\n');
    for (size_t i = 0; !has_lf && i < text.length; i++)
        if (text.bytes[i] == '\r') text.bytes[i] = '\n';
    user_sql_add(sql, origin ? origin : input.name, buffer_span(&text));
    return true;
}

bool user_sql_read_file(UserSql *sql, Context *context, const char *path, const char *encoding,
                        Error *error) {
    return read_file(sql, context, path, NULL, encoding, error);
}

static bool load_row(UserSql *sql, Context *context, Row saved, const char *origin, Error *error) {
    const char *file = row_text(saved, "file");
    if (*file) return read_file(sql, context, file, origin, NULL, error);
    user_sql_add(sql, origin, row_cell(saved, "text").text);
    return true;
}

static bool list_one(Context *context, Row saved, Sink *rows, Error *error) {
    AUTO(user_sql_free) UserSql sql = {0};
    if (!load_row(&sql, context, saved, "", error)) return false;
    AUTO(buffer_free) Buffer parameters = {0};
    Parameter parameter;
    for (Span rest = buffer_span(&sql.text); parameter_next(&rest, &parameter);) {
        buffer_separate(&parameters, " ");
        buffer_add(&parameters, parameter.name.start, parameter.name.length);
        if (parameter.preset.start)
            buffer_printf(&parameters, "=%.*s", SPAN_SHOWN(parameter.preset));
    }
    if (!buffer_check(&parameters, error)) return false;
    const char *text = buffer_text(&sql.text);
    Cell question = cell_null();
    if (starts_with(text, "--") && text[2 + strspn(text + 2, " ")] != ':')
        question = cell_span(span_trim((Span){text + 2, strcspn(text + 2, "\r\n")}));
    return SINK_ROW(rows, error, row_cell(saved, "name"),
                    parameters.length ? cell_buffer(&parameters) : cell_null(), question);
}

bool saved_list(Context *context, Sink *rows, Error *error) {
    static const Column columns[] = {
        {"query", CELL_TEXT, "Its name, for ludex sql @NAME"},
        {"parameters", CELL_TEXT, "What it takes by --param, with any defaults"},
        {"question", CELL_TEXT, "What it answers"}};
    AUTO(table_free) Table all = table_new();
    if (!find_all(&all, error) || !sink_begin(rows, columns, COUNT_OF(columns), error))
        return false;
    for (size_t row = 0; row < all.height; row++) {
        const Row saved = table_named_row(&all, row);
        if (row_named(&all, row_text(saved, "name")) < row)
            context_note(context, "%s is hidden by an earlier query of that name; rename it",
                         row_text(saved, "file"));
        else if (!list_one(context, saved, rows, error)) return false;
    }
    return true;
}

bool saved_load(UserSql *sql, Context *context, const char *name, Error *error) {
    AUTO(table_free) Table all = table_new();
    if (!find_all(&all, error)) return false;
    const size_t found = row_named(&all, name + 1);
    if (found < all.height)
        return load_row(sql, context, table_named_row(&all, found), name, error);
    Nearest nearest = nearest_to(span_of(name + 1));
    for (size_t row = 0; row < all.height; row++)
        nearest_offer(&nearest, as_text(table_cell(&all, row, "name")));
    error_set(error, "no such saved query: %.80s", name);
    if (nearest_suggest(&nearest, "@", error)) return false;
    return FAIL_ALSO(error, "; 'ludex list --queries' shows them all");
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
