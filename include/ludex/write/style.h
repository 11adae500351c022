/* How rows are written, and the flags that say so. */
#ifndef LUDEX_WRITE_STYLE_H
#define LUDEX_WRITE_STYLE_H

#include "ludex/base/options.h"
#include "ludex/rows/rows.h"

#define FORMAT_NAMES "table|csv|tsv|json|jsonl|markdown|xlsx"

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_MARKDOWN,
    FORMAT_XLSX,
} Format;

typedef struct {
    Format format;
    int digits; /* significant digits of a real */
    bool fixed; /* instead, it has this many decimal places: */
    int decimals;
    bool raw;           /* no apostrophes to guard text from spreadsheets */
    bool excel;         /* a byte-order mark and CRLF */
    bool decimal_comma; /* 0,25, and semicolons between CSV fields */
    bool no_header;     /* in CSV, so that a count stands alone */
    bool color;         /* in sketches on a terminal */
} Style;

extern const Option format_option, digits_option, decimals_option, excel_option,
    decimal_comma_option, raw_option;

#define STYLE_OPTIONS                                                                              \
    &format_option, &digits_option, &decimals_option, &excel_option, &decimal_comma_option,        \
        &raw_option

/* CSV, unless the flags name a format. */
Style style_of_flags(const Arguments *arguments);

/* These refuse flags that do not go together; and a style whose format cannot obey the rest. */
bool style_check_flags(const Arguments *arguments, Error *error);
bool style_check(const Style *style, Error *error);

/* The cell as plain text, with a real rounded as the style says. */
void style_format(const Style *style, Cell cell, Buffer *out);

#endif
