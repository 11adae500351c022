#include "ludex/cli/destination.h"

#include "ludex/base/number.h"
#include "ludex/catalog/user_table.h"
#include "ludex/query/query.h"
#include "ludex/rows/relay.h"
#include "ludex/write/file.h"

#include <stdlib.h>

const Option output_option = {
    .name = "output",
    .letter = 'o',
    .kind = OPTION_TEXT,
    .value = "FILE",
    .help = "write to this file, which is replaced only once the new one is whole",
};

static const Option no_pager_option = {
    .name = "no-pager", .help = "on a terminal, do not send long output through $PAGER"};
const OptionList output_options =
    OPTIONS(STYLE_OPTIONS, &output_option, &no_pager_option, INTO_OPTIONS);

static bool has_extension(const char *path) {
    const char *name = strrchr(path, '/'), *dot = strrchr(name ? name : path, '.');
    return dot && dot != (name ? name + 1 : path);
}

static bool is_watched(const Style *style, const Output *output) {
    return style->format == FORMAT_TABLE && output->terminal_width > 0;
}

/* Without --format, the file's name decides, or else whether a terminal shows the rows. */
static bool choose_format(const Destination *destination, const char *path, Style *style,
                          Error *error) {
    if (path) {
        if (format_of_path(path, &style->format) || !has_extension(path)) return true;
        return FAIL(error,
                    "the name %s asks for no format that ludex writes; end it in .csv or the like, "
                    "or add --format",
                    path);
    }
    if (style->excel || style->decimal_comma) return true;
    style->no_header = option_given(destination->arguments, &count_option);
    if (destination->output->terminal_width > 0 && !style->no_header) style->format = FORMAT_TABLE;
    return true;
}

static bool open_writer(Destination *destination, const char *path, Error *error) {
    const Arguments *arguments = destination->arguments;
    Style style = style_of_flags(arguments);
    const char *no_color = getenv("NO_COLOR");
    style.color = !no_color || !*no_color;
    if (!option_given(arguments, &format_option) &&
        !choose_format(destination, path, &style, error))
        return false;
    if (is_watched(&style, destination->output) && !option_given(arguments, &digits_option))
        style.digits = READABLE_DIGITS;
    if (!style_check(&style, error)) return false;
    destination->writer = (Writer *)writer_open(destination->output, style, error);
    return destination->writer != NULL;
}

bool destination_check_flags(const Arguments *arguments, Error *error) {
    if (!style_check_flags(arguments, error)) return false;
    const Option *given = first_given(arguments, OPTIONS(&replace_option, &append_option));
    if (!option_given(arguments, &into_option))
        return !given || FAIL(error, "--%s goes with --into TABLE", given->name);
    given = first_given(arguments, OPTIONS(&output_option, &format_option, &digits_option,
                                           &decimals_option, &excel_option, &decimal_comma_option));
    if (!given) return true;
    return FAIL(error, "--into stores the rows as they are, so it does not go with --%s",
                given->name);
}

/* Puts in front of the writer a second thread where that helps, and then the shell's result. */
static Sink *lead_to(Writer *writer, Result *result, Error *error) {
    Context *context = writer->output->context;
    const bool streams =
        writer->style.format != FORMAT_TABLE && writer->style.format != FORMAT_XLSX;
    Sink *rows = &writer->sink;
    if (streams && writer->output->never_waits && context->threads > 1)
        rows = relay_open(context, rows, error);
    if (!rows || !result) return rows;
    const bool shortens = is_watched(&writer->style, writer->output);
    return result_open(result, rows, shortens ? &writer->left_out : NULL, error);
}

bool destination_open(Destination *destination, const char *path, Error *error) {
    const Arguments *arguments = destination->arguments;
    if (option_given(arguments, &into_option)) {
        destination->rows = into_open(destination->catalog, arguments, error);
        return destination->rows != NULL;
    }
    if (path && same_text(path, "-")) path = NULL;
    const bool pages = !path && !destination->result && !option_given(arguments, &no_pager_option);
    Output *output = file_output(destination->catalog->context, path, error);
    destination->output = output && pages ? pager_output(output, error) : output;
    if (!destination->output || !open_writer(destination, path, error)) return false;
    destination->rows = lead_to(destination->writer, path ? NULL : destination->result, error);
    return destination->rows != NULL;
}

void destination_set_title(Destination *destination, const char *title) {
    if (destination->writer) writer_set_title(&destination->writer->sink, title);
}

bool destination_is_for_reading(const Destination *destination) {
    if (first_given(destination->arguments, OPTIONS(&columns_option, &limit_option))) return false;
    return destination->writer && destination->writer->style.format == FORMAT_TABLE;
}

bool destination_finish(Destination *destination, Error *error) {
    const bool has_rows = !destination->pictured && destination->rows->width > 0;
    if (has_rows && !sink_end(destination->rows, error)) return false;
    if (!destination->output) return true;
    destination->guarded += destination->writer->guarded;
    if (!output_finish(destination->output, error)) return false;
    if (destination->writer->left_out > 0)
        context_note(destination->catalog->context, "%s rows; .export FILE writes them all",
                     with_commas(destination->result->rows.rows).text);
    return true;
}

void destination_close(Destination *destination) {
    sink_free(destination->rows);
    output_close(destination->output);
    *destination = (Destination){.catalog = destination->catalog,
                                 .arguments = destination->arguments,
                                 .result = destination->result,
                                 .guarded = destination->guarded};
}

void destination_tell(const Destination *destination) {
    if (destination->guarded > 0)
        context_note(destination->catalog->context,
                     "put an apostrophe before %s cell%s that a spreadsheet would run or retype; "
                     "for pandas, R and the like, --raw leaves it out",
                     with_commas(destination->guarded).text, plural(destination->guarded));
}
