#include "ludex/query/host.h"

#include "ludex/base/number.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/schema.h"
#include "ludex/query/functions.h"
#include "ludex/query/look_up.h"

/* A tool in SQL shares the threads, progress and Ctrl-C of the command, but not its verdict. Only
 * the first call of a statement gives notes, since a join may make thousands. */
static bool run_tool(void *state, sqlite3 *db, const Tool *tool, ToolCall *call, Error *error) {
    (void)db;
    Context *context = call->context = ((Catalog *)state)->context;
    const bool verdict = context->answer_is_no, muted = context->muted;
    if (call->only_filtered)
        context_note(context,
                     "the condition on %s only filters what %s gives; to set that option, use = or "
                     "IN, outside any OR",
                     call->only_filtered, tool->usage.name);
    context->muted |= ((Catalog *)state)->tool_calls++ > 0;
    const bool ok = tool_run(tool, call, error);
    context->muted = muted;
    context->answer_is_no = verdict;
    return ok;
}

static void give_note(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const Catalog *catalog = sqlite3_user_data(call);
    const char *message = (const char *)sqlite3_value_text(values[0]);
    if (message) context_note(catalog->context, "%s", message);
    sqlite3_result_int(call, 1);
}

static int add_functions(Catalog *catalog) {
    const int code = functions_register(catalog->db, (Host){.run = run_tool, .state = catalog});
    if (code != SQLITE_OK) return code;
    return sqlite3_create_function(catalog->db, "ludex_note", 1, SQLITE_UTF8, catalog, give_note,
                                   NULL, NULL);
}

Catalog catalog_with_functions(Context *context, const char *path, double patience) {
    return (Catalog){.context = context,
                     .path = path,
                     .patience = patience,
                     .equip = add_functions,
                     .slow_seconds = 2};
}

static bool look_up(ToolCall *tool_call, const char *label, const char *column, Buffer *out,
                    Error *error) {
    Catalog *catalog = tool_call->host;
    if (!catalog->db && !catalog_open(catalog, ACCESS_READ, error)) return false;
    AUTO(dossier_free) Dossier dossier = {0};
    if (!catalog_look_up(catalog, label, &dossier, error)) return false;
    const Table *found = &dossier.findings[0].rows;
    size_t index = 0;
    if (!columns_find(found->columns, found->sink.width, span_of(column), &index, error))
        return false;
    cell_format(found->cells[index], USUAL_DIGITS, out);
    return true;
}

ToolCall catalog_tool_call(Catalog *catalog, const Arguments *arguments, Sink *rows) {
    catalog->context->is_own_header = is_own_header;
    return (ToolCall){.context = catalog->context,
                      .arguments = arguments,
                      .rows = rows,
                      .look_up = look_up,
                      .host = catalog};
}
