#include "ludex/query/user_sql.h"

#include "ludex/base/memory.h"

void user_sql_add(UserSql *sql, const char *origin, Span text) {
    Error no_memory;
    if (grow(&sql->pieces, &sql->capacity, sql->count + 1, sizeof(Piece), &no_memory))
        sql->pieces[sql->count++] = (Piece){origin, sql->text.length, text.length};
    else sql->text.failed = true;
    buffer_add(&sql->text, text.start, text.length);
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
