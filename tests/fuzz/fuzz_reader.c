/* Any bytes are either read as a table or refused with a message that names the file. */
#include "target.h"

#include "ludex/read/sheet.h"
#include "ludex/rows/table.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Context context;
    context_init(&context);
    const Arguments none = {0};
    Sheet sheet = {0};
    Table table = table_new();
    Error error = {0};
    const bool ok = reader_open(&sheet.file.reader, &context, "file",
                                &(Span){(const char *)bytes, size}, &none, &error) &&
                    sheet_read(&sheet, &error) &&
                    sink_begin(&table.sink, sheet.columns, sheet.width, &error) &&
                    sheet_pour(&sheet, &table.sink, &error);
    if (!ok && !starts_with_any_case(error.message, "file")) abort();
    for (size_t i = 0; i < table.height * table.sink.width; i++)
        for (Span rest = table.cells[i].type == CELL_TEXT ? table.cells[i].text : span_of("");
             rest.length > 0;)
            if (utf8_next(&rest) <= 0) abort();
    table_free(&table);
    sheet_free(&sheet);
    context_free(&context);
    return 0;
}
