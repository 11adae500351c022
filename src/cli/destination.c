#include "ludex/cli/destination.h"

#include "ludex/base/number.h"
#include "ludex/catalog/user_table.h"
#include "ludex/query/query.h"
#include "ludex/rows/relay.h"
#include "ludex/write/file.h"
#include "ludex/write/writer.h"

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

static bool choose_format(Destination *destination, const char *path, Error *error) {
    Style *style = &destination->style;
    if (path)
        return format_of_path(path, &style->format) || !has_extension(path) ||
               FAIL(error,
                    "the name %s asks for no format that ludex writes; end it in .csv or the like, "
                    "or add --format",
                    path);
    if (style->excel || style->decimal_comma) return true;
    style->no_header = option_given(destination->arguments, &count_option);
    if (destination->output->terminal_width > 0 && !style->no_header) style->format = FORMAT_TABLE;
    return true;
}

static bool choose_style(Destination *destination, const char *path, Error *error) {
    const Arguments *arguments = destination->arguments;
    Style *style = &destination->style;
    *style = style_of_flags(arguments);
    const char *no_color = getenv("NO_COLOR");
    style->color = !no_color || !*no_color;
    if (!option_given(arguments, &format_option) && !choose_format(destination, path, error))
        return false;
    const bool watched = style->format == FORMAT_TABLE && destination->output->terminal_width > 0;
    if (watched && !option_given(arguments, &digits_option)) style->digits = READABLE_DIGITS;
    return style_check(style, error);
}

bool destination_check_flags(const Arguments *arguments, Error *error) {
    if (!style_check_flags(arguments, error)) return false;
    const bool into = option_given(arguments, &into_option);
    const OptionList others = into ? OPTIONS(&output_option, &format_option, &digits_option,
                                             &decimals_option, &excel_option, &decimal_comma_option)
                                   : OPTIONS(&replace_option, &append_option);
    const Option *given = first_given(arguments, others);
    return !given || FAIL(error,
                          into ? "--into stores the rows as they are, so it does not go with --%s"
                               : "--%s goes with --into TABLE",
                          given->name);
}

bool destination_open(Destination *destination, const char *path, Error *error) {
    if (option_given(destination->arguments, &into_option)) {
        destination->rows = into_open(destination->catalog, destination->arguments, error);
        return destination->rows != NULL;
    }
    if (path && same_text(path, "-")) path = NULL;
    destination->output = file_output(destination->catalog->context, path, error);
    if (destination->output && !path && !destination->result &&
        !option_given(destination->arguments, &no_pager_option))
        destination->output = pager_output(destination->output, error);
    if (!destination->output || !choose_style(destination, path, error)) return false;
    destination->rows = destination->writer =
        writer_open(destination->output, destination->style, error);
    const Format format = destination->style.format;
    const bool streams = format != FORMAT_TABLE && format != FORMAT_XLSX;
    if (destination->rows && streams && destination->output->never_waits &&
        destination->catalog->context->threads > 1)
        destination->rows = relay_open(destination->catalog->context, destination->rows, error);
    destination->as_they_come = destination->rows;
    if (destination->rows && destination->result && !path) {
        const bool watched = format == FORMAT_TABLE && destination->output->terminal_width > 0;
        destination->as_they_come = destination->rows =
            result_open(destination->result, destination->rows,
                        watched ? &((Writer *)destination->writer)->left_out : NULL, error);
    }
    return destination->rows != NULL;
}

bool destination_trim(Destination *destination, Error *error) {
    destination->rows = trim_as_flagged(destination->rows, destination->arguments, error);
    return destination->rows != NULL;
}

bool destination_is_for_reading(const Destination *destination) {
    return destination->rows == destination->as_they_come && destination->writer &&
           destination->style.format == FORMAT_TABLE;
}

bool destination_finish(Destination *destination, Error *error) {
    const bool has_rows = !destination->pictured && destination->rows->width > 0;
    if (has_rows && !sink_end(destination->rows, error)) return false;
    if (!destination->output) return true;
    destination->guarded += ((const Writer *)destination->writer)->guarded;
    if (!output_finish(destination->output, error)) return false;
    if (((const Writer *)destination->writer)->left_out > 0)
        context_note(destination->catalog->context, "%s rows; .export FILE writes them all",
                     with_commas(destination->as_they_come->rows).text);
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
