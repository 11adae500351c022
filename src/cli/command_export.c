/* `query`, with a file for a destination. */
#include "ludex/base/number.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/suggest.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/query/attach.h"
#include "ludex/query/describe.h"
#include "ludex/query/query.h"
#include "ludex/rows/spreadsheet.h"
#include "ludex/write/writer.h"

#include <errno.h>
#include <sys/stat.h>

static const Option all_option = {.name = "all",
                                  .help = "every view and table that fits a spreadsheet"};

static bool is_folder(const char *path) {
    struct stat status;
    return ends_with(path, "/") || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

/* Makes the folder if need be. A table's name cannot lead out of it. */
static bool path_in_folder(const Call *call, const char *folder, const char *view, Buffer *path,
                           Error *error) {
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return FAIL(error, "cannot make the folder %s: %s", folder, strerror(errno));
    buffer_printf(path, "%s%s", folder, ends_with(folder, "/") ? "" : "/");
    for (const char *c = view; *c; c++) {
        const bool unsafe = *c == '/' || (c == view && *c == '.') || (unsigned char)*c < ' ';
        if (unsafe) buffer_printf(path, "%%%02X", (unsigned char)*c);
        else buffer_add_char(path, *c);
    }
    const int format = option_choice(&call->arguments, &format_option);
    buffer_add_text(path, format_extension(format < 0 ? FORMAT_CSV : (Format)format));
    return buffer_check(path, error);
}

static bool write_view(Call *call, const char *view, const Arguments *flags, Error *error) {
    writer_set_title(call->destination.writer, view);
    return catalog_query(call->catalog, view, flags, call->destination.rows, error);
}

/* `folder` is NULL if -o names the file itself. */
static bool export_view(Call *call, const char *view, const char *folder, bool tell, Error *error) {
    Destination *destination = &call->destination;
    Buffer path = {0};
    if (!folder) buffer_add_text(&path, option_text(&call->arguments, &output_option));
    const bool ok = catalog_require(call->catalog, view, error) &&
                    (!folder || path_in_folder(call, folder, view, &path, error)) &&
                    destination_open(destination, buffer_text(&path), error) &&
                    write_view(call, view, &call->arguments, error) &&
                    destination_finish(destination, error);
    if (ok && tell)
        context_note(call->context, "wrote %s row%s to %s",
                     with_commas(destination->rows->rows).text, plural(destination->rows->rows),
                     destination->output->name);
    destination_close(destination);
    buffer_free(&path);
    return ok;
}

static bool fits_spreadsheet(const Call *call, const Cell *listed) {
    const char *view = as_text(listed[LISTED_NAME]);
    if (listed[LISTED_ROWS].type == CELL_NULL) {
        context_note(call->context, "left out %s. %s", view, as_text(listed[LISTED_DESCRIPTION]));
        return false;
    }
    const int64_t rows = as_integer(listed[LISTED_ROWS]);
    if (rows < SPREADSHEET_ROWS ||
        (option_given(&call->arguments, &limit_option) &&
         option_integer(&call->arguments, &limit_option) < SPREADSHEET_ROWS))
        return true;
    context_note(
        call->context,
        "left out %s, whose %s rows overflow a spreadsheet; export it by name, with --where", view,
        with_commas(rows).text);
    return false;
}

static bool write_many(Call *call, const Table *views, const char *target, Error *error) {
    static const char legend[] =
        "catalog_columns"; /* with --all the last sheet, and always whole */
    const bool all = option_given(&call->arguments, &all_option);
    Format format = FORMAT_CSV;
    const bool one_file =
        same_text(target, "-") || (!is_folder(target) && format_of_path(target, &format));
    if (option_given(&call->arguments, &format_option))
        format = (Format)option_choice(&call->arguments, &format_option);
    if (one_file && format != FORMAT_XLSX)
        return FAIL(error, "with %s, -o names a folder or a workbook (.xlsx), not %s",
                    all ? "--all" : "several views", target);
    bool ok = !one_file || destination_open(&call->destination, target, error);
    for (size_t i = 0; ok && i < views->height; i++) {
        const char *view = as_text(table_row(views, i)[0]);
        if (!one_file) ok = export_view(call, view, target, false, error);
        else if (!all || !same_text(view, legend))
            ok = write_view(call, view, &call->arguments, error);
        if (!ok && !all) error_place(error, "%s", view);
    }
    ok = ok && (!one_file || !all || write_view(call, legend, &(Arguments){0}, error)) &&
         (!one_file || destination_finish(&call->destination, error));
    if (ok)
        context_note(call->context, "wrote %zu %s%s to %s", views->height,
                     one_file ? "sheet" : "file", plural((int64_t)views->height), target);
    return ok;
}

static bool choose_view(Table *chosen, const char *view, Error *error) {
    for (size_t i = 0; i < chosen->height; i++)
        if (same_name(as_text(table_row(chosen, i)[0]), view)) return true;
    return SINK_ROW(&chosen->sink, error, cell_text(view));
}

/* With no family, those of all, and the user's. */
static bool choose_family(Call *call, const Family *family, Table *chosen, Error *error) {
    Table listed = table_new();
    bool ok = catalog_list(call->catalog, &listed.sink, error), any = false;
    for (size_t i = 0; ok && i < listed.height; i++) {
        const Cell *view = table_row(&listed, i);
        if (family && !same_text(as_text(view[LISTED_FAMILY]), family->name)) continue;
        any = true;
        ok =
            !fits_spreadsheet(call, view) || choose_view(chosen, as_text(view[LISTED_NAME]), error);
    }
    table_free(&listed);
    return ok && (any || !family || fail_no_family(family, call->catalog->path, error));
}

/* A table of the user's that is called like a family is that table. */
static bool find_family(Call *call, const char *word, const Family **family, Error *error) {
    bool is_view = false;
    *family = NULL;
    if (!catalog_has(call->catalog, word, &is_view, error)) return false;
    if (!is_view) *family = family_named(word);
    return is_view || *family || fail_no_view(call->catalog, word, error);
}

static bool export_many(Call *call, const char *target, Error *error) {
    const Arguments *arguments = &call->arguments;
    const bool all = option_given(arguments, &all_option);
    const Option *for_one = first_given(arguments, OPTIONS(&count_option, &into_option));
    if (all && !for_one)
        for_one =
            first_given(arguments, OPTIONS(&where_option, &rank_by_option, &within_option,
                                           &top_rank_option, &order_by_option, &columns_option));
    if (for_one)
        return FAIL(error, "--%s is for one view, so it does not go with %s", for_one->name,
                    all ? "--all" : "several");
    Table chosen = table_new();
    bool ok = sink_begin(&chosen.sink, &(Column){.name = "view"}, 1, error) &&
              (!all || choose_family(call, NULL, &chosen, error));
    for (size_t i = 0; ok && i < arguments->word_count; i++) {
        const Family *family = NULL;
        ok = find_family(call, arguments->words[i], &family, error) &&
             (family ? choose_family(call, family, &chosen, error)
                     : choose_view(&chosen, arguments->words[i], error));
    }
    ok = ok && write_many(call, &chosen, target, error);
    table_free(&chosen);
    return ok;
}

/* A count, or rows for --into, are not worth a file. */
static bool query_instead(Call *call, Error *error) {
    const bool ok = destination_open(&call->destination, NULL, error) &&
                    catalog_open_with(call->catalog, ACCESS_READ, &call->arguments, error) &&
                    catalog_query(call->catalog, call->arguments.words[0], &call->arguments,
                                  call->destination.rows, error);
    catalog_close(call->catalog);
    return ok && destination_finish(&call->destination, error);
}

static bool run_export(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    const char *target = option_given(arguments, &output_option)
                             ? option_text(arguments, &output_option)
                             : "exports/";
    const bool all = option_given(arguments, &all_option);
    if (all == (arguments->word_count > 0))
        return FAIL(error, "export takes a view or --all, or several views, or a family; 'ludex "
                           "list' shows the views");
    const bool one = arguments->word_count == 1;
    if (one && !option_given(arguments, &output_option) &&
        first_given(arguments, OPTIONS(&into_option, &count_option)))
        return query_instead(call, error);
    const Family *family = NULL;
    if (!catalog_open_with(call->catalog, ACCESS_READ, arguments, error) ||
        (one && !find_family(call, arguments->words[0], &family, error)))
        return false;
    if (!one || family) return export_many(call, target, error);
    return export_view(call, arguments->words[0], is_folder(target) ? target : NULL, true, error);
}

const Command export_command = {
    .usage = {.name = "export",
              .words = "VIEW...|FAMILY|--all",
              .most_words = SIZE_MAX,
              .summary = "Write views to files for a spreadsheet.",
              .details = "It is query, written to exports/VIEW.csv unless -o names a file or a "
                         "folder. For several views, a family or --all, "
                         "-o FILE.xlsx gives one workbook with a sheet for each. Of a family or "
                         "--all, views too long for a spreadsheet are left out and named.",
              .example = "ludex export dobble_symbols --where \"deck = 'deck_009'\" -o connect.csv",
              .options = OPTIONS(&all_option, QUERY_OPTIONS)},
    .attaches = true,
    .rows = ROWS_OWN,
    .run = run_export,
};
