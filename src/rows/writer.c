#include "ludex/rows/writer.h"

#include "ludex/base/memory.h"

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
        if (ends_with(path, formats[i].extension) || ends_with(path, formats[i].other_extension)) {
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

void writer_set_title(Sink *writer, const char *title) { ((Writer *)writer)->title = title; }

Writer *writer_new(size_t size, Sink methods, Error *error) {
    Writer *writer = allocate(1, size, error);
    if (!writer) return NULL;
    writer->sink = methods;
    if (!methods.free) writer->sink.free = writer_free;
    return writer;
}

void writer_free(Sink *sink) {
    Writer *writer = (Writer *)sink;
    buffer_free(&writer->scratch);
    free(writer->columns);
    free(writer);
}
