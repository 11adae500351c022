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
    destination_set_title(&call->destination, view);
    return catalog_query(call->catalog, view, flags, call->destination.rows, error);
}

/* `folder` is NULL if -o names the file itself. */
static bool export_view(Call *call, const char *view, const char *folder, bool tell, Error *error) {
    Destination *destination = &call->destination;
    if (!catalog_require(call->catalog, view, error)) return false;
    AUTO(buffer_free) Buffer path = {0};
    if (!folder) buffer_add_text(&path, option_text(&call->arguments, &output_option));
    else if (!path_in_folder(call, folder, view, &path, error)) return false;
    const bool ok = destination_open(destination, buffer_text(&path), error) &&
                    write_view(call, view, &call->arguments, error) &&
                    destination_finish(destination, error);
    if (ok && tell)
        context_note(call->context, "wrote %s row%s to %s",
                     with_commas(destination->rows->rows).text, plural(destination->rows->rows),
                     destination->output->name);
    destination_close(destination);
    return ok;
}

/* How many rows a listed view would give; -1 if it cannot be read. */
static int64_t rows_exported(const Call *call, const Cell *listed) {
    const int64_t rows = as_integer(listed[LISTED_ROWS]);
    if (!option_given(&call->arguments, &limit_option)) return rows;
    const int64_t limit = option_integer(&call->arguments, &limit_option);
    return limit < rows ? limit : rows;
}

static bool fits_spreadsheet(const Call *call, const Cell *listed) {
    const int64_t rows = rows_exported(call, listed);
    return rows >= 0 && rows < SPREADSHEET_ROWS;
}

static void tell_left_out(const Call *call, const Cell *listed) {
    const char *view = as_text(listed[LISTED_NAME]);
    if (listed[LISTED_ROWS].type == CELL_NULL)
        context_note(call->context, "left out %s. %s", view, as_text(listed[LISTED_DESCRIPTION]));
    else
        context_note(
            call->context,
            "left out %s, whose %s rows overflow a spreadsheet; export it by name, with --where",
            view, with_commas(as_integer(listed[LISTED_ROWS])).text);
}

static bool write_files(Call *call, const Table *views, const char *folder, Error *error) {
    for (size_t i = 0; i < views->height; i++) {
        const char *view = as_text(table_row(views, i)[0]);
        if (export_view(call, view, folder, false, error)) continue;
        return option_given(&call->arguments, &all_option) ? false : FAIL_AT(error, "%s", view);
    }
    return true;
}

static const char legend[] = "catalog_columns";

static bool write_contents(Call *call, const Table *listed, Error *error) {
    static const Column columns[] = {
        {.name = "view"}, {.name = "rows"}, {.name = "note"}, {.name = "description"}};
    Sink *sheet = call->destination.rows;
    destination_set_title(&call->destination, "Contents");
    call->destination.writer->is_index = true;
    if (!sink_begin(sheet, columns, COUNT_OF(columns), error)) return false;
    for (size_t i = 0; i < listed->height; i++) {
        const Cell *view = table_row(listed, i);
        const bool fits = fits_spreadsheet(call, view);
        const bool may_be_cut = fits && !same_text(as_text(view[LISTED_NAME]), legend);
        const Cell rows = may_be_cut ? cell_integer(rows_exported(call, view)) : view[LISTED_ROWS];
        const char *note = rows.type == CELL_NULL ? "left out" : "left out: too long for a sheet";
        if (!SINK_ROW(sheet, error, view[LISTED_NAME], rows, cell_text(fits ? NULL : note),
                      view[LISTED_DESCRIPTION]))
            return false;
    }
    return true;
}

/* With --all the last two sheets are always whole: the legend to the columns, and the contents. */
static bool write_sheets(Call *call, const Table *views, const Table *listed, const char *path,
                         Error *error) {
    const bool all = option_given(&call->arguments, &all_option);
    if (!destination_open(&call->destination, path, error)) return false;
    for (size_t i = 0; i < views->height; i++) {
        const char *view = as_text(table_row(views, i)[0]);
        if (all && same_text(view, legend)) continue;
        if (!write_view(call, view, &call->arguments, error))
            return all ? false : FAIL_AT(error, "%s", view);
    }
    if (all && !write_view(call, legend, &(Arguments){0}, error)) return false;
    if (all && !write_contents(call, listed, error)) return false;
    return destination_finish(&call->destination, error);
}

static bool write_many(Call *call, const Table *views, const Table *listed, const char *target,
                       Error *error) {
    const bool all = option_given(&call->arguments, &all_option);
    Format format = FORMAT_CSV;
    const bool one_file =
        same_text(target, "-") || (!is_folder(target) && format_of_path(target, &format));
    if (option_given(&call->arguments, &format_option))
        format = (Format)option_choice(&call->arguments, &format_option);
    if (one_file && format != FORMAT_XLSX)
        return FAIL(error, "with %s, -o names a folder or a workbook (.xlsx), not %s",
                    all ? "--all" : "several views", target);
    if (one_file && !write_sheets(call, views, listed, target, error)) return false;
    if (!one_file && !write_files(call, views, target, error)) return false;
    const size_t count = views->height + (one_file && all); /* with the contents */
    context_note(call->context, "wrote %zu %s%s to %s", count, one_file ? "sheet" : "file",
                 plural((int64_t)count), target);
    return true;
}

static bool choose_view(Table *chosen, const char *view, Error *error) {
    for (size_t i = 0; i < chosen->height; i++)
        if (same_name(as_text(table_row(chosen, i)[0]), view)) return true;
    return SINK_ROW(&chosen->sink, error, cell_text(view));
}

/* With no family, those of all, and the user's. `listed` is filled when first needed. */
static bool choose_family(Call *call, const Family *family, Table *listed, Table *chosen,
                          Error *error) {
    if (listed->height == 0 && !catalog_list(call->catalog, &listed->sink, error)) return false;
    bool any = false;
    for (size_t i = 0; i < listed->height; i++) {
        const Cell *view = table_row(listed, i);
        if (family && !same_text(as_text(view[LISTED_FAMILY]), family->name)) continue;
        any = true;
        if (!fits_spreadsheet(call, view)) tell_left_out(call, view);
        else if (!choose_view(chosen, as_text(view[LISTED_NAME]), error)) return false;
    }
    return any || !family || fail_no_family(family, call->catalog->path, error);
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
    AUTO(table_free) Table listed = table_new(), chosen = table_new();
    if (!sink_begin(&chosen.sink, &(Column){.name = "view"}, 1, error)) return false;
    if (all && !choose_family(call, NULL, &listed, &chosen, error)) return false;
    for (size_t i = 0; i < arguments->word_count; i++) {
        const Family *family = NULL;
        if (!find_family(call, arguments->words[i], &family, error)) return false;
        if (family && !choose_family(call, family, &listed, &chosen, error)) return false;
        if (!family && !choose_view(&chosen, arguments->words[i], error)) return false;
    }
    return write_many(call, &chosen, &listed, target, error);
}

/* A count, or rows for --into, are not worth a file. */
static bool query_instead(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    if (!destination_open(&call->destination, NULL, error)) return false;
    if (!catalog_open_with(call->catalog, ACCESS_READ, arguments, error)) return false;
    if (!catalog_query(call->catalog, arguments->words[0], arguments, call->destination.rows,
                       error))
        return false;
    catalog_close(call->catalog);
    return destination_finish(&call->destination, error);
}

static bool run_export(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    const char *target = option_text(arguments, &output_option);
    const bool all = option_given(arguments, &all_option);
    if (all == (arguments->word_count > 0))
        return FAIL(error, "export takes a view or --all, or several views, or a family; 'ludex "
                           "list' shows the views");
    const bool one = arguments->word_count == 1;
    if (one && !target && first_given(arguments, OPTIONS(&into_option, &count_option)))
        return query_instead(call, error);
    if (!target) target = "exports/";
    if (!catalog_open_with(call->catalog, ACCESS_READ, arguments, error)) return false;
    const Family *family = NULL;
    if (one && !find_family(call, arguments->words[0], &family, error)) return false;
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
                         "-o FILE.xlsx gives one workbook with a sheet for each; that of --all "
                         "opens on its contents. Of a family or "
                         "--all, views too long for a spreadsheet are left out and named.",
              .example.command =
                  "export dobble_symbols --where \"deck = 'deck_009'\" -o connect.csv",
              .options = OPTIONS(&all_option, QUERY_OPTIONS)},
    .attaches = true,
    .rows = ROWS_OWN,
    .run = run_export,
};
