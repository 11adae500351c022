#include "ludex/write/writer.h"

#include "ludex/base/memory.h"

static const struct {
    const char *extension, *other_extension;
    const WriterKind *kind;
} formats[] = {
    [FORMAT_TABLE] = {".txt", ".text", &aligned_writer},
    [FORMAT_CSV] = {".csv", ".csv", &delimited_writer},
    [FORMAT_TSV] = {".tsv", ".tab", &delimited_writer},
    [FORMAT_JSON] = {".json", ".json", &json_writer},
    [FORMAT_JSONL] = {".jsonl", ".ndjson", &json_writer},
    [FORMAT_MARKDOWN] = {".md", ".markdown", &markdown_writer},
    [FORMAT_XLSX] = {".xlsx", ".xlsx", &workbook_writer},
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

static void free_writer(Sink *sink) {
    Writer *writer = (Writer *)sink;
    const WriterKind *kind = formats[writer->style.format].kind;
    if (kind->methods.free) kind->methods.free(sink);
    buffer_free(&writer->scratch);
    free(writer->columns);
    free(writer);
}

Sink *writer_open(Output *output, Style style, Error *error) {
    const WriterKind *kind = formats[style.format].kind;
    Writer *writer = allocate(1, kind->size, error);
    if (!writer) return NULL;
    *writer = (Writer){.sink = kind->methods, .output = output, .style = style};
    writer->sink.free = free_writer;
    return &writer->sink;
}

void writer_set_title(Sink *writer, const char *title) { ((Writer *)writer)->title = title; }
