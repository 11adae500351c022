#include "support.h"

#include "ludex/base/number.h"
#include "ludex/read/sheet.h"

#include <stdio.h>

static Arguments flags;

static bool read_table(Span text, Table *table) {
    Sheet sheet = {0};
    *table = table_new();
    const bool ok =
        reader_open(&sheet.file.reader, &quiet_context, "file", &text, &flags, &last_error) &&
        sheet_read(&sheet, &last_error) &&
        sink_begin(&table->sink, sheet.columns, sheet.width, &last_error) &&
        sheet_pour(&sheet, &table->sink, &last_error);
    sheet_free(&sheet);
    return ok;
}

static void expect_read(const char *file, const char *lines) {
    Table table;
    if (!read_table(span_of(file), &table)) fail_msg("%s: %s", file, last_error.message);
    Buffer text = written(&table, (Style){.format = FORMAT_JSONL}, 0);
    if (!same_text(buffer_text(&text), lines))
        fail_msg("%s\nwas read as\n%s", file, buffer_text(&text));
    buffer_free(&text);
    table_free(&table);
}

static void expect_refused(Span file, const char *words) {
    Table table;
    FAILS(read_table(file, &table), words);
    table_free(&table);
}

static void a_file_as_people_save_it_reads_like_a_clean_one(void **state) {
    static const char *const files[] = {
        "name,size\ncr\xc3\xa8me,1.5\ntea pot,\n",
        "\xef\xbb\xbfname;size\r\ncr\xc3\xa8me;1,5\r\ntea pot;\r\n",
        "name\tsize\rcr\xe8me\t1.5\rtea pot\t",
        "name | size\n cr\xc3\xa8me\xc2\xa0|1.5 \n\n|\ntea pot\n",
        "sep=;\nname;size;;\ncr\xc3\xa8me;1,5;;\ntea pot;;;\n;;;\n",
        "\"name\",\"size\"\n\" cr\xc3\xa8me\",\"1,5\"\n\"tea pot\",\"\"\n",
        "\n\nMy list,\n,\nname,size\ncr\xc3\xa8me,1.5\ntea pot,\n",
        "Sizes, as of today\nname;size\ncr\xc3\xa8me;1,5\ntea pot;\n",
        "My shop,,Printed 2024-03-01\n,,\nname,size,\ncr\xc3\xa8me,1.5,\ntea pot,,\n",
        "My shop,March\n\nname,size\ncr\xc3\xa8me,1.5\ntea pot,\n",
        "# made by hand\n,name,size\n,cr\xc3\xa8me,1.5\n,tea pot,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_read(
            files[i],
            "{\"name\":\"cr\xc3\xa8me\",\"size\":1.5}\n{\"name\":\"tea pot\",\"size\":null}\n");
}

static void a_column_is_a_number_only_if_nothing_is_lost(void **state) {
    expect_read("a,b,c,d\n007,1,\"1,234\",9007199254740993\n8,2.5,5,0.5\n",
                "{\"a\":\"007\",\"b\":1,\"c\":\"1,234\",\"d\":\"9007199254740993\"}\n"
                "{\"a\":\"8\",\"b\":2.5,\"c\":\"5\",\"d\":\"0.5\"}\n");
    expect_read("a;b\n1,234;1.234\n", "{\"a\":1.234,\"b\":\"1.234\"}\n");
    expect_read("price\n1,5\n2\n", "{\"price\":1.5}\n{\"price\":2}\n");
}

static void a_list_keeps_its_first_entry_and_its_thousands(void **state) {
    expect_read("Board name\n\nboard_03\nboard_04\n",
                "{\"Board name\":\"board_03\"}\n{\"Board name\":\"board_04\"}\n");
    expect_read("Shortlist,,\n,,\nlabel,,\nboard_03,,\n", "{\"label\":\"board_03\"}\n");
    expect_read("price\n950\n1,250\n", "{\"price\":\"950\"}\n{\"price\":\"1,250\"}\n");
    expect_refused(span_of("deck_007\ndeck_009\n"), "--no-header");
    expect_refused(span_of("name\nSmith, John\nDoe, Jane\n"), "could be a title or the header");
}

static void only_the_writers_own_apostrophe_is_removed(void **state) {
    expect_read("a,b,c,d\n'12,'tis,''tis,5\" nail\n",
                "{\"a\":\"12\",\"b\":\"'tis\",\"c\":\"'tis\",\"d\":\"5\\\" nail\"}\n");
}

static void a_broken_or_doubtful_file_is_refused_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {"a,b\r\n\r\n1,\"x\r\n2,y\r\n", "file, line 3: a quote is opened and never closed"},
        {"a,b\n1,\"x\n2,\"y\"\n", "file, line 2: a quote is not closed"},
        {"a,b\n\"x\ny\",1\n\"x\" y,2\n", "file, line 4: text goes on after a closing quote"},
        {"a,b\nx,1\ny,2\nz,3,4\n", "file, line 4: this row has 3 fields, but line 1 has 2"},
        {"name\nAnn\nSmith, John\nBob\n", "--delimiter none"},
        {"a,b;c\nd,e;f\n", "semicolons or by commas; say which with --delimiter"},
        {"1,2\n3,4\n", "--no-header or --header"},
        {"a\ncr\xc3\xa8me\ncr\xe8me\n", "file, line 3: these bytes are not UTF-8 text"},
        {"PK\3\4....", "a workbook"},
        {" \n,\n", "has no rows"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) expect_refused(span_of(cases[i][0]), cases[i][1]);
    expect_refused((Span){"name,size\nx,1\ny\0,2\n", 19}, "file, line 3: a zero byte");
}

static void a_row_past_the_limits_is_refused(void **state) {
    Buffer file = {0};
    buffer_repeat(&file, ',', MAX_FIELDS);
    expect_refused(buffer_span(&file), "limit of 20,000 fields");
    file.length = 0;
    buffer_add_text(&file, "a\n\"");
    buffer_repeat(&file, 'x', MAX_RECORD_BYTES);
    expect_refused(buffer_span(&file), "line 2: a row is longer than the limit of 16 MB");
    file.bytes[0] = '['; /* the same as JSON, and whole */
    buffer_add_text(&file, "\"]");
    expect_refused(buffer_span(&file), "line 2: a row is longer than the limit of 16 MB");
    buffer_free(&file);
}

static void random_text(Random *random, Buffer *text) {
    static const char *const pieces[] = {"a",    "Z",   "7",  "0",        "12",
                                         ",",    ";",   "|",  "\t",       "\"",
                                         "'",    " ",   "\n", "\r",       "=",
                                         "-",    ".",   "e",  "\xc3\xa8", "#",
                                         "sep=", "/",   "@",  "\xc2\xa0", "\xf0\x9f\x90\xb4",
                                         "1,5",  "true"};
    text->length = 0;
    for (int left = random_below(random, 5); left > 0; left--)
        buffer_add_text(text, pieces[random_below(random, (int)COUNT_OF(pieces))]);
}

static Cell random_cell(Random *random, CellType type, Buffer *text) {
    const int64_t bits = (int64_t)random_bits(random) / (INT64_C(1) << random_below(random, 63));
    if (type == CELL_INTEGER) return cell_integer(bits);
    if (type == CELL_REAL)
        return cell_real(ldexp((double)(bits % 100000000000000),
                               -random_below(random, random_below(random, 2) ? 4 : 200)));
    random_text(random, text);
    return cell_buffer(text);
}

static Table random_table(Random *random) {
    enum { WIDEST = 5 };
    const int width = 1 + random_below(random, WIDEST);
    Buffer texts[WIDEST] = {{0}};
    Column columns[WIDEST];
    for (int i = 0; i < width; i++) {
        do random_text(random, &texts[i]);
        while (texts[i].length == 0);
        columns[i] =
            (Column){buffer_text(&texts[i]), (CellType)(1 + random_below(random, 3)), NULL};
    }
    Table table = table_new();
    OK(sink_begin(&table.sink, columns, (size_t)width, &last_error));
    for (int rows = random_below(random, 7); rows > 0; rows--) {
        Cell cells[WIDEST];
        const int kept = random_below(random, width); /* a row of NULLs is an empty row */
        for (int i = 0; i < width; i++)
            cells[i] = i != kept && random_below(random, 5) == 0
                           ? cell_null()
                           : random_cell(random, columns[i].type, &texts[i]);
        OK(sink_row(&table.sink, cells, (size_t)width, &last_error));
    }
    for (int i = 0; i < WIDEST; i++) buffer_free(&texts[i]);
    return table;
}

static void writing_then_reading_returns_any_table_unchanged(void **state) {
    Random random = random_start(9, 0);
    for (int i = 0; i < 6000; i++) {
        Table table = random_table(&random), back;
        const Style style = {.format = i % 3 == 1 ? FORMAT_TSV : FORMAT_CSV,
                             .digits = MAX_DIGITS,
                             .excel = i % 2,
                             .decimal_comma = i % 3 == 2};
        Buffer file = written(&table, style, 0);
        /* Without semicolons to vouch for it, a lone 1,125 could be thousands. */
        if (style.decimal_comma && table.sink.width == 1)
            OK(arguments_set(&flags, &decimal_option, span_of("comma"), &last_error));
        if (!read_table(buffer_span(&file), &back))
            fail_msg("%s\n%s", buffer_text(&file), last_error.message);
        arguments_free(&flags);
        Buffer again = written(&back, style, 0);
        assert_string_equal(buffer_text(&again), buffer_text(&file));
        for (size_t cell = 0; cell < table.height * table.sink.width; cell++)
            assert_int_equal(back.cells[cell].type == CELL_TEXT,
                             table.cells[cell].type == CELL_TEXT);
        buffer_free(&file);
        buffer_free(&again);
        table_free(&table);
        table_free(&back);
    }
}

static void a_long_file_reads_the_same_across_every_chunk_boundary(void **state) {
    enum { ROWS = 150000 };
    Buffer file = {0};
    buffer_add_text(&file, "n,text\r\n");
    for (int i = 0; i < ROWS; i++) buffer_printf(&file, "%d,\"\xf0\x9f\x90\xb4\"\"\r\n\"\r\n", i);
    Table table;
    OK(read_table(buffer_span(&file), &table));
    assert_int_equal(table.height, ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        assert_int_equal(table_row(&table, i)[0].integer, i);
        assert_string_equal(as_text(table_row(&table, i)[1]), "\xf0\x9f\x90\xb4\"\r\n");
    }
    table_free(&table);
    buffer_add_text(&file, "1,2,3\r\n");
    expect_refused(buffer_span(&file), "line 300,002");
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(a_column_is_a_number_only_if_nothing_is_lost),
        cmocka_unit_test(a_list_keeps_its_first_entry_and_its_thousands),
        cmocka_unit_test(only_the_writers_own_apostrophe_is_removed),
        cmocka_unit_test(a_broken_or_doubtful_file_is_refused_with_its_line),
        cmocka_unit_test(a_row_past_the_limits_is_refused),
        cmocka_unit_test(writing_then_reading_returns_any_table_unchanged),
        cmocka_unit_test(a_long_file_reads_the_same_across_every_chunk_boundary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
