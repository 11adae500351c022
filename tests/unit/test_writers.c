#include "support.h"

#include "ludex/rows/digest.h"
#include "ludex/rows/spreadsheet.h"

static Table sample(void) {
    static const Column columns[] = {{.name = "name"}, {.name = "=n"}, {.name = "Name"}};
    Table table = table_new();
    OK(sink_begin(&table.sink, columns, 3, &last_error) &&
       SINK_ROW(&table.sink, &last_error, cell_text("a,\"b\"|*"), cell_real(0.25), cell_null()) &&
       SINK_ROW(&table.sink, &last_error, cell_text("007"), cell_integer(-12), cell_text("")));
    return table;
}

static void expect_sample(Style style, const char *expected) {
    Table table = sample();
    Buffer text = written(&table, style, 0);
    expect_text(&text, expected);
    table_free(&table);
}

static void csv_quotes_only_where_needed_and_guards_text(void **state) {
    expect_sample((Style){.format = FORMAT_CSV},
                  "name,'=n,Name\n\"a,\"\"b\"\"|*\",0.25,\n'007,-12,\"\"\n");
    expect_sample((Style){.format = FORMAT_TSV, .raw = true},
                  "name\t=n\tName\n\"a,\"\"b\"\"|*\"\t0.25\t\n007\t-12\t\"\"\n");
    expect_sample((Style){.format = FORMAT_CSV, .excel = true, .decimal_comma = true},
                  "\xEF\xBB\xBFname;'=n;Name\r\n\"a,\"\"b\"\"|*\";0,25;\r\n'007;-12;\"\"\r\n");
}

static void json_keeps_types_and_makes_keys_distinct(void **state) {
    expect_sample((Style){.format = FORMAT_JSONL},
                  "{\"name\":\"a,\\\"b\\\"|*\",\"=n\":0.25,\"Name_2\":null}\n"
                  "{\"name\":\"007\",\"=n\":-12,\"Name_2\":\"\"}\n");
}

static void markdown_escapes_markup(void **state) {
    expect_sample(
        (Style){.format = FORMAT_MARKDOWN},
        "| name | =n | Name |\n|---|--:|---|\n| a,\"b\"\\|\\* | 0.25 |  |\n| 007 | -12 |  |\n");
}

static void a_table_lines_numbers_up_on_their_points(void **state) {
    expect_sample((Style){.format = FORMAT_TABLE}, "name         =n  Name\n"
                                                   "-------  ------  ----\n"
                                                   "a,\"b\"|*    0.25\n"
                                                   "007      -12\n");
}

static void a_narrow_terminal_gets_blocks_or_wrapped_sentences(void **state) {
    static const Column columns[] = {
        {.name = "key"}, {.name = "first_long_name"}, {.name = "second_long_name"}};
    Table table = table_new();
    OK(sink_begin(&table.sink, columns, 3, &last_error) &&
       SINK_ROW(&table.sink, &last_error, cell_text("k"), cell_integer(1),
                cell_text("one two three four five six seven")));
    Buffer text = written(&table, (Style){.format = FORMAT_TABLE}, 46);
    expect_text(&text, "key  first_long_name  second_long_name\n"
                       "---  ---------------  ------------------------\n"
                       "k                  1  one two three four five\n"
                       "                      six seven\n");
    text = written(&table, (Style){.format = FORMAT_TABLE}, 40);
    expect_text(&text, "key  first_long_name\n---  ---------------\nk                  1\n\n"
                       "key  second_long_name\n---  ---------------------------------\n"
                       "k    one two three four five six seven\n");
    table_free(&table);
}

static void text_that_spreadsheets_change_is_guarded_and_no_other(void **state) {
    static const char *const changed[] = {
        "001231",
        "1/6",
        "2,100,200",
        "12e3",
        "1.125",
        "=1+1",
        "+1",
        "-x",
        "@a",
        "'a",
        "\tx",
        "\rx",
        " =1",
        "50%",
        "$5",
        "5 \xe2\x82\xac",
        "(5)",
        "12:30",
        "2026-12-25",
        "2026-12-25T10:00:00Z",
        "Dec 25",
        "1-Jan",
        "5 pm",
        "1 1/2",
        "1 000",
        "TRUE",
        "1e-05",
        ".5",
        "841365792593472168762189534987631245154298673236547819425713986"};
    static const char *const unchanged[] = {"",
                                            " ",
                                            "d6_001231",
                                            "3_6_8",
                                            "[3,6,8]",
                                            "3 6 8",
                                            "001231 112301 233011 320111",
                                            "01_02_13",
                                            "2d6",
                                            "(0)(1 5 3 4)(2)",
                                            "x^2 + 1",
                                            "may",
                                            "e",
                                            "r1c3=6",
                                            "4 apples",
                                            "......792...4.2.",
                                            "a=b"};
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        if (!spreadsheet_needs_guard(span_of(changed[i])))
            fail_msg("%s is not guarded", changed[i]);
    for (size_t i = 0; i < COUNT_OF(unchanged); i++)
        if (spreadsheet_needs_guard(span_of(unchanged[i]))) fail_msg("%s is guarded", unchanged[i]);
}

static void a_digest_tells_types_and_places_apart(void **state) {
    const Cell rows[][2] = {{cell_integer(1), cell_null()},   {cell_null(), cell_integer(1)},
                            {cell_real(1), cell_null()},      {cell_text("1"), cell_null()},
                            {cell_text("ab"), cell_text("")}, {cell_text("a"), cell_text("b")}};
    for (size_t a = 0; a < COUNT_OF(rows); a++)
        for (size_t b = 0; b < COUNT_OF(rows); b++)
            assert_int_equal(digest_row(1, rows[a], 2) == digest_row(1, rows[b], 2), a == b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_quotes_only_where_needed_and_guards_text),
        cmocka_unit_test(json_keeps_types_and_makes_keys_distinct),
        cmocka_unit_test(markdown_escapes_markup),
        cmocka_unit_test(a_table_lines_numbers_up_on_their_points),
        cmocka_unit_test(a_narrow_terminal_gets_blocks_or_wrapped_sentences),
        cmocka_unit_test(text_that_spreadsheets_change_is_guarded_and_no_other),
        cmocka_unit_test(a_digest_tells_types_and_places_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
