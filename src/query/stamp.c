#include "ludex/query/run.h"

#include "ludex/catalog/permit.h"
#include "ludex/query/functions.h"

#include <sys/stat.h>
#include <time.h>

enum { SETTLING_SECONDS = 2 }; /* some disks keep the time of a change no more finely */

static bool stamp_file(Catalog *catalog, Buffer *stamp) {
    static const char sql[] = "SELECT journal_mode = 'wal' FROM pragma_journal_mode";
    int64_t has_log = 0; /* which holds changes that the file itself does not show yet */
    Error error;
    if (!catalog_integer(catalog, sql, NO_VALUES, &has_log, &error) || has_log) return false;
    struct stat file;
    if (stat(catalog->path, &file) != 0) return false;
    buffer_printf(stamp, "%llu %lld %lld ", (unsigned long long)file.st_ino,
                  (long long)file.st_size, (long long)file.st_ctime);
    return time(NULL) - file.st_ctime > SETTLING_SECONDS;
}

static void watch_for_chance(void *state, const char *name, const char *view) {
    (void)view;
    bool *varies = state;
    if (tool_named_in_sql(name)) *varies = true;
    *varies |= is_one_of(name, "random randomblob date time datetime julianday unixepoch strftime "
                               "timediff current_date current_time current_timestamp");
}

static bool is_repeatable(Catalog *catalog, const UserSql *sql) {
    bool varies = false;
    AUTO(permit_end) Permit permit = {catalog, .observe = watch_for_chance, .state = &varies};
    permit_begin(&permit);
    Error error;
    Cursor *rows = catalog_select(catalog, buffer_text(&sql->text), NO_VALUES, &error);
    return cursor_close(rows, &error) && !varies;
}

bool query_stamp(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Buffer *stamp) {
    if (!stamp_file(catalog, stamp) || !is_repeatable(catalog, sql)) return false;
    buffer_add(stamp, sql->text.bytes, sql->text.length);
    const char *value = NULL;
    for (size_t nth = 0; (value = option_nth(arguments, &param_option, nth)); nth++)
        buffer_printf(stamp, "%c%s", '\0', value);
    return !stamp->failed;
}
