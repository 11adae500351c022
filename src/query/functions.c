#include "ludex/query/functions.h"

#include "ludex/catalog/families.h"
#include "ludex/query/tool_table.h"

/* SQL cannot raise an error by itself, and a mistyped parameter would just give no rows. */
static void require(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const unsigned char *message = sqlite3_value_text(values[1]);
    if (sqlite3_value_int(values[0])) sqlite3_result_int(call, 1);
    else
        sqlite3_result_error(call, message ? (const char *)message : "a requirement is not met",
                             -1);
}

int functions_register(sqlite3 *db, Host host) {
    int code = sqlite3_create_function(db, "ludex_require", 2,
                                       SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, NULL,
                                       require, NULL, NULL);
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; code == SQLITE_OK && tool && *tool;
             tool++)
            code = tool_table_register(db, *tool, host);
    return code;
}
