/* Messages and help are written for the command line. Here they come to speak of a page's fields.
 */
#include "ludex/draw/pictures.h"
#include "ludex/query/query.h"
#include "ludex/read/flags.h"
#include "ludex/web/guidance.h"
#include "ludex/web/invocation.h"
#include "ludex/write/style.h"

#include <glib.h>

/* The page's own comes first, since a name such as --top may mean something else elsewhere. */
static const Option *option_named(const Request *request, Span name) {
    static const Option *const shared[] = {QUERY_OPTIONS, READER_OPTIONS, PAGE_OPTIONS,
                                           STYLE_OPTIONS, NULL};
    const Option *option = option_find(request->options, name);
    if (!option) option = option_find(shared, name);
    for (size_t i = 0; !option && i < PICTURE_COUNT; i++)
        option = option_find(pictures[i]->usage.options, name);
    return option;
}

/* "add --header" becomes "tick “First row is a header”". Returns how much of the text it took. */
static size_t add_field(const Request *request, const char *text, GString *out) {
    if (!starts_with(text, "--")) return 0;
    const Span name = {text + 2, strspn(text + 2, G_CSET_a_2_z "-")};
    const Option *option = option_named(request, name);
    if (!option) return 0;
    if (ends_with(out->str, " add ")) {
        g_string_truncate(out, out->len - strlen("add "));
        g_string_append(out, option->kind == OPTION_FLAG ? "tick " : "set ");
    }
    g_autofree char *title = option_title(option);
    g_string_append_printf(out, "“%s”", title);
    return name.length + 2;
}

static size_t add_catalog(const Request *request, const char *text, GString *out) {
    const char *path = request->catalog.path;
    if (!request->catalog.db || !starts_with(text, path) || !strchr(" ;", text[strlen(path)]))
        return 0;
    g_string_append(out, "the catalog");
    return strlen(path);
}

/* What one does on the page of a command such as "ludex horse odds 1,2,3"; NULL if it has none. */
static const char *task_of(const char *command) {
    if (!starts_with(command, "ludex ")) return NULL;
    g_auto(GStrv) words = g_strsplit(command + strlen("ludex "), " ", 3);
    g_autofree char *name = g_strjoin(" ", words[0], words[0] ? words[1] : NULL, NULL);
    return page_guide(name)->task;
}

/* What is in quotes is a command or the user's own text, and its dashes are no page's fields. */
static size_t add_quotation(const char *text, GString *out) {
    const char *end = strchr("'\"", *text) ? strchr(text + 1, *text) : NULL;
    if (!end) return 0;
    g_autofree char *inside = g_strndup(text + 1, (size_t)(end - text - 1));
    const char *task = task_of(inside);
    if (task) g_string_append_printf(out, "the page “%s”", task);
    else g_string_append_len(out, text, end + 1 - text);
    return (size_t)(end + 1 - text);
}

void put_reworded(Model *model, const char *key, const Request *request, const char *text) {
    g_autoptr(GString) out = g_string_new("");
    for (const char *at = text; *at;) {
        const bool starts_word = at == text || strchr(" (", at[-1]);
        size_t taken = starts_word ? add_quotation(at, out) : 0;
        if (starts_word && !taken) taken = add_field(request, at, out);
        if (starts_word && !taken) taken = add_catalog(request, at, out);
        if (!taken) g_string_append_c(out, *at++);
        at += taken;
    }
    put_text(model, key, out->str);
}
