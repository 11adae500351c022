#include "ludex/query/user_sql.h"

#include "ludex/base/memory.h"

/* The length of the quoted text, comment or shell command that `rest` starts with; else 0. */
static size_t verbatim_length(Span rest, bool starts_line) {
    static const struct {
        const char *start, *end;
    } kinds[] = {{"'", "'"}, {"\"", "\""}, {"`", "`"}, {"[", "]"}, {"--", "\n"}, {"/*", "*/"}};
    const bool is_command =
        starts_line && rest.length > 1 && strchr(".@", *rest.start) && is_letter(rest.start[1]);
    if (is_command) return span_find(rest, "\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t opening = strlen(kinds[i].start);
        if (rest.length < opening || memcmp(rest.start, kinds[i].start, opening) != 0) continue;
        const size_t length =
            opening + span_find(span_after(rest, opening), kinds[i].end) + strlen(kinds[i].end);
        return length < rest.length ? length : rest.length;
    }
    return 0;
}

/* SQL that is copied from a web page has no-break and zero-width spaces between its words. To
 * SQLite they are letters, so they would enter its names. */
static void add_with_plain_spaces(Buffer *out, Span rest) {
    while (rest.length > 0) {
        const bool starts_line = out->length == 0 || out->bytes[out->length - 1] == '\n';
        const size_t verbatim = verbatim_length(rest, starts_line);
        if (verbatim > 0) {
            buffer_add(out, rest.start, verbatim);
            rest = span_after(rest, verbatim);
            continue;
        }
        const char *start = rest.start;
        const int32_t c = utf8_next(&rest);
        if (is_wide_space(c)) buffer_add_char(out, ' ');
        else if (!is_zero_width_space(c)) buffer_add(out, start, (size_t)(rest.start - start));
    }
}

static void add_piece(UserSql *sql, Piece piece) {
    Error no_memory;
    if (grow(&sql->pieces, &sql->capacity, sql->count + 1, sizeof(Piece), &no_memory))
        sql->pieces[sql->count++] = piece;
    else sql->text.failed = true;
}

void user_sql_add(UserSql *sql, const char *origin, Span text) {
    const size_t start = sql->text.length;
    add_with_plain_spaces(&sql->text, text);
    add_piece(sql, (Piece){origin, start, sql->text.length - start});
}

void user_sql_append(UserSql *sql, const UserSql *more) {
    for (size_t i = 0; i < more->count; i++) {
        const Piece piece = more->pieces[i];
        add_piece(sql, (Piece){piece.origin, sql->text.length + piece.start, piece.length});
    }
    buffer_add_text(&sql->text, buffer_text(&more->text));
    sql->text.failed |= more->text.failed;
    sql->has_decimal_comma |= more->has_decimal_comma;
}

Span sql_first_item(const char *list) {
    const char *at = list;
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        const char *closing = strchr("'\"`", *at) ? strchr(at + 1, *at) : NULL;
        if (closing) at = closing;
    }
    return (Span){list, (size_t)(at - list)};
}

/* A line end closes any comment in the piece before what follows it. */
void user_sql_add_expression(UserSql *sql, const char *before, const char *origin, const char *text,
                             const char *after) {
    buffer_add_text(&sql->text, before);
    user_sql_add(sql, origin, span_of(text));
    buffer_printf(&sql->text, "\n%s", after);
}

void user_sql_free(UserSql *sql) {
    buffer_free(&sql->text);
    free(sql->pieces);
    *sql = (UserSql){0};
}

bool user_sql_place(const UserSql *sql, size_t offset, Error *error) {
    if (sql->count == 0) return false;
    /* A piece that is cut short upsets the words that ludex put after it. */
    const Piece *piece = sql->pieces;
    while (piece + 1 < sql->pieces + sql->count && piece[1].start <= offset) piece++;
    const char *text = sql->text.bytes + piece->start;
    offset = offset < piece->start ? 0 : offset - piece->start;
    error->place = 1 + piece->start + (offset < piece->length ? offset : piece->length);
    if (offset >= piece->length) return FAIL_AT(error, "%s, at its end", piece->origin);
    int line = 1, column = 1;
    for (Span before = {text, offset}; before.length > 0;) {
        const bool line_end = utf8_next(&before) == '\n';
        line += line_end;
        column = line_end ? 1 : column + 1;
    }
    enum { SHOWN = 24 };
    Span rest = {text + offset, piece->length - offset};
    for (int i = 0; i < SHOWN && rest.length > 0 && *rest.start != '\n' && *rest.start != '\r'; i++)
        utf8_next(&rest);
    return FAIL_AT(error, "%s, line %d, column %d, at \"%.*s\"", piece->origin, line, column,
                   (int)(rest.start - text - (ptrdiff_t)offset), text + offset);
}
