/* `query`, with a file for a destination. */
#include "ludex/base/number_format.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/suggest.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/query/describe.h"
#include "ludex/query/query.h"
#include "ludex/rows/spreadsheet.h"
#include "ludex/write/formats.h"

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
    return catalog_query(&call->catalog, view, flags, call->destination.rows, error);
}

/* `folder` is NULL if -o names the file itself. */
static bool export_view(Call *call, const char *view, const char *folder, bool tell, Error *error) {
    Destination *destination = &call->destination;
    Buffer path = {0};
    if (!folder) buffer_add_text(&path, option_text(&call->arguments, &output_option));
    const bool ok = catalog_require(&call->catalog, view, error) &&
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

static bool export_all(Call *call, const char *target, Error *error) {
    static const char legend[] = "catalog_columns"; /* the last sheet, and always whole */
    const Option *for_one =
        first_given(&call->arguments, OPTIONS(&where_option, &rank_by_option, &order_by_option,
                                              &columns_option, &count_option, &into_option));
    if (for_one)
        return FAIL(error, "--%s is for one view, so it does not go with --all", for_one->name);
    Format format = FORMAT_CSV;
    const bool one_file =
        same_text(target, "-") || (!is_folder(target) && format_of_path(target, &format));
    if (option_given(&call->arguments, &format_option))
        format = (Format)option_choice(&call->arguments, &format_option);
    if (one_file && format != FORMAT_XLSX)
        return FAIL(error, "with --all, -o names a folder or a workbook (.xlsx), not %s", target);
    Table views = table_new();
    bool ok = catalog_list(&call->catalog, &views.sink, error) &&
              (!one_file || destination_open(&call->destination, target, error));
    int written = 0;
    for (size_t i = 0; ok && i < views.height; i++) {
        const char *view = as_text(table_row(&views, i)[LISTED_NAME]);
        if (!fits_spreadsheet(call, table_row(&views, i))) continue;
        if (!one_file) ok = export_view(call, view, target, false, error);
        else if (!same_text(view, legend)) ok = write_view(call, view, &call->arguments, error);
        written++;
    }
    ok = ok && (!one_file || (write_view(call, legend, &(Arguments){0}, error) &&
                              destination_finish(&call->destination, error)));
    if (ok)
        context_note(call->context, "wrote %d %s to %s", written, one_file ? "sheets" : "files",
                     target);
    table_free(&views);
    return ok;
}

/* A count, or rows for --into, are not worth a file. */
static bool query_instead(Call *call, Error *error) {
    const bool ok = destination_open(&call->destination, NULL, error) &&
                    catalog_open(&call->catalog, ACCESS_READ, error) &&
                    catalog_query(&call->catalog, call->arguments.words[0], &call->arguments,
                                  call->destination.rows, error);
    catalog_close(&call->catalog);
    return ok && destination_finish(&call->destination, error);
}

static bool run_export(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    const char *target = option_given(arguments, &output_option)
                             ? option_text(arguments, &output_option)
                             : "exports/";
    const bool all = option_given(arguments, &all_option);
    if (all == (arguments->word_count == 1))
        return FAIL(error, "export takes either a view or --all; 'ludex list' shows the views");
    if (!all && !option_given(arguments, &output_option) &&
        first_given(arguments, OPTIONS(&into_option, &count_option)))
        return query_instead(call, error);
    if (!catalog_open(&call->catalog, ACCESS_READ, error)) return false;
    return all ? export_all(call, target, error)
               : export_view(call, arguments->words[0], is_folder(target) ? target : NULL, true,
                             error);
}

const Command export_command = {
    .usage = {.name = "export",
              .words = "VIEW|--all",
              .most_words = 1,
              .summary = "Write a view, or all of them, to files for a spreadsheet.",
              .details = "It is query, written to exports/VIEW.csv unless -o names a file or a "
                         "folder. With --all, "
                         "views too long for a spreadsheet are left out and named, and -o "
                         "FILE.xlsx gives one workbook with a sheet for each.",
              .example = "ludex export dobble_symbols --where \"deck = 'deck_009'\" -o connect.csv",
              .options = OPTIONS(&all_option, QUERY_OPTIONS)},
    .rows = ROWS_OWN,
    .run = run_export,
};
