#include "support.h"

#include "ludex/base/job.h"
#include "ludex/base/nearest.h"
#include "ludex/base/number.h"
#include "ludex/base/options.h"

#include <inttypes.h>
#include <stdio.h>

static void expect_as_printf(double value, int digits) {
    char ours[NUMBER_SIZE], theirs[64];
    const size_t length = real_format(value, digits, ours);
    snprintf(theirs, sizeof theirs, "%.*g", digits, value);
    assert_string_equal(ours, theirs);
    assert_int_equal(length, strlen(theirs));
}

static void reals_have_the_digits_of_printf(void **state) {
    static const double edges[] = {0,
                                   -0.0,
                                   1,
                                   0.5,
                                   2.5,
                                   0.125,
                                   1e-4,
                                   9.9999999999999995e-5,
                                   1e-5,
                                   1e14,
                                   1e15,
                                   999999999999999.5,
                                   0.99999999999999994,
                                   100,
                                   5e-324,
                                   1.7976931348623157e308};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (int digits = 1; digits <= MAX_DIGITS; digits++) expect_as_printf(edges[i], digits);
    Random random = random_start(1, 0);
    for (int i = 0; i < 200000; i++) {
        const double mantissa = (double)(random_bits(&random) >> (11 + random_below(&random, 50)));
        const double value = ldexp(i % 2 ? mantissa : -mantissa, random_below(&random, 200) - 170);
        expect_as_printf(value, i % 3 ? 15 : 1 + random_below(&random, MAX_DIGITS));
    }
}

static void integers_survive_writing_and_reading(void **state) {
    static const int64_t values[] = {0,         9,        10, -1, 99, 100, 1000000000000000000,
                                     INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char ours[NUMBER_SIZE], theirs[NUMBER_SIZE];
        int64_t back = 1;
        assert_true(integer_parse(ours, integer_format(values[i], ours), &back));
        snprintf(theirs, sizeof theirs, "%" PRId64, values[i]);
        assert_string_equal(ours, theirs);
        assert_true(back == values[i]);
    }
    int64_t value = 0;
    assert_false(integer_parse("9223372036854775808", 19, &value));
    assert_string_equal(with_commas(-1234567).text, "-1,234,567");
    assert_string_equal(with_commas(-123).text, "-123");
}

static void only_lossless_text_is_a_number(void **state) {
    static const struct {
        const char *text;
        NumberKind kind;
        double value;
    } cases[] = {{"12", NUMBER_INTEGER, 12},
                 {"-7", NUMBER_INTEGER, -7},
                 {"0", NUMBER_INTEGER, 0},
                 {"1.50", NUMBER_REAL, 1.5},
                 {"1e-05", NUMBER_REAL, 1e-5},
                 {"1.2E4", NUMBER_REAL, 12000},
                 {".5", NUMBER_REAL, 0.5},
                 {"0.10000000000000001", NUMBER_REAL, 0.1},
                 {"007", NUMBER_NONE, 0},
                 {"+44", NUMBER_NONE, 0},
                 {"12e3", NUMBER_NONE, 0},
                 {"1.", NUMBER_NONE, 0},
                 {"1,5", NUMBER_NONE, 0},
                 {"", NUMBER_NONE, 0},
                 {"-", NUMBER_NONE, 0},
                 {"0x10", NUMBER_NONE, 0},
                 {"1e-999", NUMBER_NONE, 0},
                 {"3.14159265358979323846", NUMBER_NONE, 0},
                 {"12345678901234567890", NUMBER_NONE, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t integer = 0;
        double real = 0;
        const NumberKind kind =
            number_recognize(cases[i].text, strlen(cases[i].text), '.', &integer, &real);
        if (kind != cases[i].kind) fail_msg("%s is of kind %d", cases[i].text, kind);
        if (kind != NUMBER_NONE)
            NEAR(kind == NUMBER_REAL ? real : (double)integer, cases[i].value, 0);
    }
}

static void a_terminal_is_shown_controls_not_given_them(void **state) {
    Buffer out = {0};
    text_add_printable(&out, span_of("a\033[2Jb\n\xc2\x9b\xff cr\xc3\xa8me"));
    expect_text(&out, "a\\x1b[2Jb\\n\\u009b\\xff cr\xc3\xa8me");
    assert_int_equal(text_width(span_of("cr\xc3\xa8me")), 5);
    assert_int_equal(text_width(span_of("\xe9\xa6\xac")), 2);
}

static void the_nearest_name_is_a_slip_or_a_part(void **state) {
    static const char *const cases[][2] = {{"hores_boards", "horse_boards"},
                                           {"puzzles", "cube_puzzles"},
                                           {"L2", "l2"},
                                           {"zebra", NULL}};
    static const char *const names[] = {"l2", "horse_lanes", "horse_boards", "cube_puzzles"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Nearest nearest = nearest_to(span_of(cases[i][0]));
        for (size_t name = 0; name < COUNT_OF(names); name++) nearest_offer(&nearest, names[name]);
        assert_int_equal(nearest.close, cases[i][1] != NULL);
        if (cases[i][1]) assert_string_equal(nearest.name, cases[i][1]);
    }
}

static void options_are_checked_and_recorded_in_one_form(void **state) {
    const Option top = {
        .name = "top", .kind = OPTION_INTEGER, .preset = "10", .least = 1, .most = 99};
    const Option sizes = {.name = "sizes", .kind = OPTION_LIST, .least = 3, .most = 6};
    const OptionList both = OPTIONS(&top, &sizes);
    Arguments arguments = {0}, again = {0};
    FAILS(arguments_set(&arguments, &top, span_of("0"), &last_error), "from 1 to 99, not '0'");
    FAILS(arguments_set(&arguments, &sizes, span_of("3,3"), &last_error), "has 3 twice");
    OK(arguments_set(&arguments, &sizes, span_of("6, 3"), &last_error));
    FAILS(arguments_set(&arguments, &sizes, span_of("4"), &last_error), "given twice");
    Buffer text = {0};
    arguments_format(&arguments, both, &text);
    OK(arguments_set(&again, &top, span_of("5"), &last_error));
    OK(arguments_parse(&again, both, buffer_text(&text), &last_error));
    expect_text(&text, "--top 10 --sizes 3,6");
    assert_int_equal(option_integer(&again, &top), 5);
    assert_int_equal(option_list(&again, &sizes), 1 << 3 | 1 << 6);
    arguments_free(&arguments);
    arguments_free(&again);
}

typedef struct {
    size_t squares[JOB_WINDOW], collected, fail_from;
} Squares;

static bool square(void *state, size_t task, Error *error) {
    Squares *squares = state;
    squares->squares[task % JOB_WINDOW] = task * task;
    return task < squares->fail_from || FAIL(error, "task %zu", task);
}

static bool collect_square(void *state, size_t task, Error *error) {
    Squares *squares = state;
    return (squares->collected++ == task && squares->squares[task % JOB_WINDOW] == task * task) ||
           FAIL(error, "out of order");
}

static void a_job_collects_in_order_and_reports_the_earliest_failure(void **state) {
    for (int round = 0; round < 8; round++) {
        Context context;
        context_init(&context);
        context.threads = 1 << round / 2;
        Squares squares = {.fail_from = SIZE_MAX};
        const Job job = {.name = "squaring",
                         .tasks = 3000,
                         .state = &squares,
                         .work = square,
                         .brief = round % 2,
                         .collect = collect_square};
        OK(job_run(&context, &job, &last_error));
        assert_int_equal(squares.collected, 3000);
        squares = (Squares){.fail_from = 700};
        FAILS(job_run(&context, &job, &last_error), "task 700");
        context.cancelled = true;
        FAILS(job_run(&context, &job, &last_error), "interrupted");
    }
}

static void random_numbers_are_splitmix64_and_even(void **state) {
    Random random = {0};
    assert_true(random_bits(&random) == UINT64_C(0xE220A8397B1DCDAF));
    int first[3] = {0};
    for (int i = 0; i < 30000; i++) {
        int order[3];
        random_order(&random, order, 3);
        assert_int_equal(1 << order[0] | 1 << order[1] | 1 << order[2], 7);
        first[order[0]]++;
    }
    for (int i = 0; i < 3; i++) assert_in_range(first[i], 9600, 10400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_have_the_digits_of_printf),
        cmocka_unit_test(integers_survive_writing_and_reading),
        cmocka_unit_test(only_lossless_text_is_a_number),
        cmocka_unit_test(a_terminal_is_shown_controls_not_given_them),
        cmocka_unit_test(the_nearest_name_is_a_slip_or_a_part),
        cmocka_unit_test(options_are_checked_and_recorded_in_one_form),
        cmocka_unit_test(a_job_collects_in_order_and_reports_the_earliest_failure),
        cmocka_unit_test(random_numbers_are_splitmix64_and_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
