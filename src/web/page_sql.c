/* The page with a box for SQL, beside the schema and the saved queries. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/describe.h"
#include "ludex/query/query.h"
#include "ludex/query/saved.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/write/style.h"

#include <glib.h>

static const Option *const sql_options[] = {&param_option, &columns_option, &limit_option,
                                            STYLE_OPTIONS, NULL};
static const Usage sql_usage = {.name = "sql", .most_words = 1, .options = sql_options};

/* The control for a parameter, which is added if there is none yet. */
static Model *parameter_control(Model *form, Span name) {
    Model *control = NULL;
    for (size_t i = 0; (control = model_item(form, "parameters", i)); i++)
        if (span_is(name, model_text(control, "name"))) return control;
    control = put_item(form, "parameters");
    put_span(control, "name", name);
    return control;
}

static void put_described_parameters(Model *form, const UserSql *sql) {
    Parameter parameter;
    for (Span rest = buffer_span(&sql->text); parameter_next(&rest, &parameter);) {
        Model *control = parameter_control(form, parameter.name);
        put_span(control, "help", parameter.meaning);
        if (parameter.preset.start) put_span(control, "preset", parameter.preset);
    }
}

/* Those that the SQL describes or was found to want, with their values; and any other flags, so
 * that the form keeps them. Once the SQL has run, a value that it did not want is let go. */
static void put_parameters(Request *request, const Script *script, bool has_run) {
    Model *form = request->model;
    put_described_parameters(form, script->sql);
    const Buffer *wanted = &script->wanted;
    for (size_t at = 0; at < wanted->length; at += strlen(wanted->bytes + at) + 1)
        parameter_control(form, span_of(wanted->bytes + at));
    for (size_t i = 0; i < request->address.count; i++) {
        const AddressField *field = &request->address.fields[i];
        if (!is_one_of(field->name, "sql param page format")) {
            Model *control = put_item(form, "flags");
            put_text(control, "name", field->name);
            put_text(control, "value", field->value);
        }
        const char *equals = strchr(field->value, '=');
        if (!equals || !same_text(field->name, param_option.name)) continue;
        g_autofree char *name = g_strndup(field->value, (size_t)(equals - field->value));
        if (has_run && !model_find(json_object_get(form, "parameters"), "name", name))
            context_note(&request->context, "this query has no use for the value of %.80s", name);
        else put_text(parameter_control(form, span_of(name)), "value", equals + 1);
    }
}

/* So that the command that the page shows will run. */
static void drop_unused_parameters(Arguments *arguments, const Model *form) {
    size_t kept = 0;
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const Setting setting = arguments->settings[i];
        g_autofree char *name = g_strndup(setting.text, strcspn(setting.text, "="));
        const bool is_used = model_find(json_object_get(form, "parameters"), "name", name) != NULL;
        if (setting.option != &param_option || is_used) arguments->settings[kept++] = setting;
        else free(setting.text);
    }
    arguments->setting_count = kept;
}

/* The SQL in three parts, of which the middle one is the word at fault. */
static void put_mistake(Model *model, const UserSql *sql, size_t offset) {
    const Span text = buffer_span(&sql->text);
    size_t end = offset;
    while (is_name_byte(text.start[end]) || text.start[end] == '.') end++;
    if (end == offset && end < text.length) end++;
    Model *mistake = put_part(model, "mistake");
    put_span(mistake, "before", (Span){text.start, offset});
    put_span(mistake, "at",
             end > offset ? (Span){text.start + offset, end - offset} : span_of(" "));
    put_span(mistake, "after", span_after(text, end));
}

/* Unlike on the command line, the text is never the name of a file. */
static bool read_sql(Request *request, const char *text, UserSql *sql, Error *error) {
    if (text[0] != '@') {
        user_sql_add(sql, "the SQL", span_of(text));
        return true;
    }
    if (!saved_load(sql, &request->context, text, error)) return fail_not_found(request);
    put_text(request->model, "saved_sql", buffer_text(&sql->text));
    return true;
}

static bool run_sql(Request *request, const char *typed, Error *error) {
    g_autofree char *text = g_strchomp(g_strdup(typed));
    const Signature signature = {&sql_usage, .own = "sql " LISTING_FIELDS, .word = text};
    AUTO(invocation_free) Invocation invocation = {0};
    AUTO(user_sql_free) UserSql sql = {0};
    AUTO(script_free)
    Script script = {&request->catalog, &sql, &invocation.arguments, .giving = GIVE_LAST,
                     .lenient = true};
    AUTO(listing_free) Listing listing = {.title = text[0] == '@' ? text + 1 : "query"};
    const bool ok = invocation_read(&invocation, signature, &request->address, error) &&
                    read_sql(request, text, &sql, error) &&
                    listing_open(&listing, request, &invocation, error) &&
                    script_run(&script, listing.rows, error);
    /* However far it got, the form shows the parameters that are known by then. */
    put_parameters(request, &script, ok);
    if (!ok && error->place > 0) put_mistake(request->model, &sql, error->place - 1);
    if (!ok) return false;
    drop_unused_parameters(&invocation.arguments, request->model);
    return listing_finish(&listing, error);
}

static void put_view(Request *request, const char *name) {
    Model *view = put_item(request->model, "views");
    AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, name);
    put_text(view, "name", name);
    put_address(view, "link", address_new("/view/%s", name));
    Error broken; /* its own page says why */
    AUTO(cursor_release)
    Cursor *shape = catalog_select_named(&request->catalog, "SELECT * FROM ", name, "", &broken);
    for (size_t i = 0; shape && i < shape->width; i++) {
        Model *column = put_item(view, "columns");
        put_text(column, "name", shape->columns[i].name);
        put_text(column, "meaning", model_text(meanings, shape->columns[i].name));
    }
}

static bool put_schema(Request *request, Error *error) {
    Catalog *catalog = &request->catalog;
    AUTO(table_free) Table views = table_new(), functions = table_new();
    if (!catalog->missing && !catalog_list_uncounted(catalog, &views.sink, error)) return false;
    for (size_t row = 0; row < views.height; row++)
        put_view(request, as_text(table_row(&views, row)[LISTED_NAME]));
    if (!functions_list(&functions.sink, error)) return false;
    for (size_t i = 0; i < functions.height; i++) {
        const Row row = table_named_row(&functions, i);
        Model *item = put_item(request->model, "functions");
        put_format(item, "name", "%s(%s)", row_text(row, "function"), row_text(row, "arguments"));
        put_text(item, "meaning", row_text(row, "description"));
    }
    return true;
}

static bool put_saved(Request *request, Error *error) {
    AUTO(table_free) Table all = table_new();
    if (!saved_list(&request->context, &all.sink, error)) return false;
    for (size_t row = 0; row < all.height; row++) {
        Model *form = put_item(request->model, "saved");
        put_format(form, "name", "@%s", as_text(table_cell(&all, row, "query")));
        put_text(form, "question", as_text(table_cell(&all, row, "question")));
        AUTO(user_sql_free) UserSql sql = {0};
        if (!saved_load(&sql, &request->context, model_text(form, "name"), error)) return false;
        put_described_parameters(form, &sql);
    }
    return true;
}

bool answer_sql(Request *request, Error *error) {
    const char *typed = address_value(&request->address, "sql");
    put_text(request->model, "sql", typed);
    /* One unreadable file among the user's queries must not take the SQL box away. */
    if (!put_saved(request, error)) context_note(&request->context, "%s", error->message);
    if (!catalog_open(&request->catalog, ACCESS_READ_IF_THERE, error)) return false;
    /* The schema comes first, since the SQL may add temporary tables to it. */
    if (!put_schema(request, error)) return false;
    return request->address.count == 0 || run_sql(request, typed ? typed : "", error);
}
