#include "ludex/read/flags.h"

#include "ludex/read/records.h"

const Option encoding_option = {
    .name = "encoding",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "the file's encoding, such as utf-16le or windows-1252; 'iconv -l' lists them",
};

const Option delimiter_option = {
    .name = "delimiter",
    .kind = OPTION_TEXT,
    .value = "CHAR",
    .help = "what separates the file's fields: a character, or comma, semicolon, tab, pipe, space "
            "or none",
};

const Option skip_option = {
    .name = "skip",
    .label = "Lines to skip",
    .kind = OPTION_INTEGER,
    .value = "N",
    .most = INT64_MAX,
    .help = "pass over the file's first N lines",
};

const Option header_option = {.name = "header",
                              .label = "First row is a header",
                              .help = "the file's first row names its columns"};
const Option no_header_option = {
    .name = "no-header", .label = "First row is data", .help = "the file's first row is data"};

const Option quote_option = {
    .name = "quote",
    .label = "Quote mark",
    .kind = OPTION_TEXT,
    .value = "CHAR",
    .help = "what the file puts round its fields if not \", or none if quotes are just text",
};

const Option comment_option = {
    .name = "comment",
    .label = "Comment mark",
    .kind = OPTION_TEXT,
    .value = "CHAR",
    .help = "pass over the lines that start with this, such as '#'",
};

const Option records_option = {
    .name = "records",
    .kind = OPTION_TEXT,
    .value = "KEY",
    .help = "the key of a JSON file that holds its records, such as games or data.games; or . if "
            "they are the top object's values",
};

bool option_mark(const Arguments *arguments, const Option *option, char *mark, Error *error) {
    static const struct {
        const char *name;
        char mark;
    } names[] = {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'},    {"\\t", '\t'},
                 {"pipe", '|'},  {"space", ' '},     {"none", NO_MARK}};
    const char *text = option_text(arguments, option);
    if (!text) return true;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_name(text, names[i].name)) {
            *mark = names[i].mark;
            return true;
        }
    *mark = text[0];
    if (strlen(text) == 1 && !is_word(*mark) && !strchr("\r\n", *mark)) return true;
    return FAIL(error,
                "--%s takes one punctuation mark, or comma, semicolon, tab, pipe, space or none, "
                "not '%.20s'",
                option->name, text);
}
