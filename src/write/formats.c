#include "ludex/write/writer.h"

#include "ludex/write/aligned.h"
#include "ludex/write/delimited.h"
#include "ludex/write/json.h"
#include "ludex/write/markdown.h"
#include "ludex/write/workbook.h"

static const struct {
    const char *extension, *other_extension;
    Writer *(*make)(Error *error);
} formats[] = {
    [FORMAT_TABLE] = {".txt", ".text", aligned_writer},
    [FORMAT_CSV] = {".csv", ".csv", delimited_writer},
    [FORMAT_TSV] = {".tsv", ".tab", delimited_writer},
    [FORMAT_JSON] = {".json", ".json", json_writer},
    [FORMAT_JSONL] = {".jsonl", ".ndjson", json_writer},
    [FORMAT_MARKDOWN] = {".md", ".markdown", markdown_writer},
    [FORMAT_XLSX] = {".xlsx", ".xlsx", workbook_writer},
};

bool format_of_path(const char *path, Format *format) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (ends_with_any_case(path, formats[i].extension) ||
            ends_with_any_case(path, formats[i].other_extension)) {
            *format = (Format)i;
            return true;
        }
    return false;
}

const char *format_extension(Format format) { return formats[format].extension; }

Sink *writer_open(Output *output, Style style, Error *error) {
    Writer *writer = formats[style.format].make(error);
    if (!writer) return NULL;
    writer->output = output;
    writer->style = style;
    return &writer->sink;
}
