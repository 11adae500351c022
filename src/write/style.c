#include "ludex/write/style.h"

#include "ludex/base/number.h"

const Option format_option = {
    .name = "format",
    .kind = OPTION_CHOICE,
    .value = FORMAT_NAMES,
    .help = "otherwise by the file's extension, or a table on a terminal, or else CSV",
};

const Option digits_option = {
    .name = "digits",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 1,
    .most = MAX_DIGITS,
    .help =
        "significant digits of real numbers: 15, or 6 in a table on a terminal; 17 keeps every bit",
};

const Option decimals_option = {
    .name = "decimals",
    .kind = OPTION_INTEGER,
    .value = "N",
    .most = 30,
    .help = "give real numbers this many places after the point instead",
};

const Option excel_option = {
    .name = "excel", .label = "CSV for Excel", .help = "CSV for Excel: a byte-order mark and CRLF"};
const Option decimal_comma_option = {.name = "decimal-comma",
                                     .help = "CSV with 0,25 for 0.25, and semicolons"};
const Option raw_option = {.name = "raw",
                           .label = "No apostrophes",
                           .help =
                               "no apostrophe before text that a spreadsheet would run or retype"};

Style style_of_flags(const Arguments *arguments) {
    Style style = {.format = FORMAT_CSV,
                   .digits = USUAL_DIGITS,
                   .fixed = option_given(arguments, &decimals_option),
                   .decimals = (int)option_integer(arguments, &decimals_option),
                   .raw = option_given(arguments, &raw_option),
                   .excel = option_given(arguments, &excel_option),
                   .decimal_comma = option_given(arguments, &decimal_comma_option)};
    if (option_given(arguments, &format_option))
        style.format = (Format)option_choice(arguments, &format_option);
    if (option_given(arguments, &digits_option))
        style.digits = (int)option_integer(arguments, &digits_option);
    return style;
}

bool style_check_flags(const Arguments *arguments, Error *error) {
    if (option_given(arguments, &digits_option) && option_given(arguments, &decimals_option))
        return FAIL(error, "give --digits or --decimals, not both");
    return true;
}

bool style_check(const Style *style, Error *error) {
    const Format format = style->format;
    if (format == FORMAT_CSV || format == FORMAT_TSV || format == FORMAT_XLSX) return true;
    if (!style->excel && !style->decimal_comma) return true;
    return FAIL(error, "--%s is for CSV and TSV; leave it out, or change the format",
                (style->excel ? excel_option : decimal_comma_option).name);
}

void style_format(const Style *style, Cell cell, Buffer *out) {
    if (!style->fixed || cell.type != CELL_REAL || !isfinite(cell.real)) {
        cell_format(cell, style->digits, out);
        return;
    }
    const size_t start = out->length;
    buffer_printf(out, "%.*f", style->decimals, cell.real);
    const char *text = buffer_text(out) + start;
    if (*text == '-' && text[strspn(text, "-0.")] == '\0') { /* -0.00 */
        out->length = start;
        buffer_printf(out, "%.*f", style->decimals, 0.0);
    }
}
