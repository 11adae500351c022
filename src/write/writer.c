#include "ludex/write/writer.h"

#include "ludex/base/memory.h"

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
