#include "support.h"

#include "ludex/dice/burnside.h"
#include "ludex/dice/classes.h"

static Die die_named(const char *name) {
    Die die;
    OK(die_parse(&die, name, &last_error));
    return die;
}

static void expect_classes(Painting painting, bool mirrored, const char *expected) {
    mpz_t classes;
    mpz_init(classes);
    burnside_classes(painting, mirrored, classes);
    char text[128];
    assert_string_equal(mpz_get_str(text, 10, classes), expected);
    mpz_clear(classes);
}

static void burnside_gives_the_known_counts(void **state) {
    static const char *const cases[][3] = {
        {"d6:line", "8", "7"},        {"d6:diagonal", "8", "7"},
        {"d4:arrow", "9", "6"},       {"d6:arrow", "192", "102"},
        {"d6:corner", "192", "106"},  {"d8:corner", "306", "162"},
        {"d6:pips", "240", "120"},    {"d12:arrow", "4073125"},
        {"d20:corner", "58127868"},   {"d12:numbers", "7983360"},
        {"d10:numbers", "362880"},    {"d10:standard", "384"},
        {"d20:standard", "61931520"}, {"d20:numbers", "40548366802944000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_classes((Painting){.die = die_named(cases[i][0])}, false, cases[i][1]);
        if (cases[i][2])
            expect_classes((Painting){.die = die_named(cases[i][0])}, true, cases[i][2]);
    }
    expect_classes((Painting){.die = die_named("d6:arrow"), .colors = 4, .exactly = true}, false,
                   "68");
    expect_classes((Painting){.die = die_named("d10:numbers"), .colors = 3}, false, "6030");
    expect_classes((Painting){.die = die_named("d12:arrow"), .colors = 3}, false, "9099");
    expect_classes((Painting){.die = die_named("d20:arrow"), .colors = 6}, false, "60935989677984");
}

static void enumeration_equals_burnside(void **state) {
    static const Column columns[] = {MARKING_COLUMNS};
    int dice = 0;
    for (int pair = 0; pair < SOLID_COUNT * STYLE_COUNT; pair++) {
        Die die;
        if (!die_init(&die, pair / STYLE_COUNT, pair % STYLE_COUNT, &last_error) ||
            die_classes(die) > 2000)
            continue;
        Table table = table_new();
        OK(sink_begin(&table.sink, columns, COUNT_OF(columns), &last_error) &&
           die_enumerate(&quiet_context, die, &table.sink, &last_error));
        assert_int_equal(table.height, die_classes(die));
        table_free(&table);
        dice++;
    }
    assert_int_equal(dice, 16);
}

static void any_rotation_keeps_the_label(void **state) {
    static const char *const names[] = {"d4:corner", "d6:line",     "d6:diagonal",
                                        "d6:pips",   "d8:arrow",    "d12:corner",
                                        "d20:arrow", "d20:numbers", "d10:numbers"};
    Random random = random_start(3, 0);
    for (int i = 0; i < 800; i++) {
        const Die die = die_named(names[(size_t)i % COUNT_OF(names)]);
        uint8_t marks[MAX_FACES];
        const int count = die_marks(die, marks);
        Marking marking = {{0}};
        for (int face = 0; face < die.solid->faces; face++)
            marking.marks[face] = marks[random_below(&random, count)];
        const Marking turned = marking_moved(
            die, &die.solid->rotations[random_below(&random, die.solid->order)], &marking);
        const Marking a = marking_canonical(die, &marking), b = marking_canonical(die, &turned);
        assert_memory_equal(&a, &b, sizeof a);
    }
}

static void a_solid_refuses_a_style_that_it_cannot_carry(void **state) {
    Die die;
    FAILS(die_parse(&die, "d8:line", &last_error), "needs square faces");
    FAILS(die_parse(&die, "d4:standard", &last_error), "no opposite faces");
    FAILS(die_parse(&die, "d7:arrow", &last_error), "d4|d6|d8|d10|d12|d20");
    FAILS(die_parse(&die, "d10:arrow", &last_error), "numbers, standard or colours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(burnside_gives_the_known_counts),
        cmocka_unit_test(enumeration_equals_burnside),
        cmocka_unit_test(any_rotation_keeps_the_label),
        cmocka_unit_test(a_solid_refuses_a_style_that_it_cannot_carry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
