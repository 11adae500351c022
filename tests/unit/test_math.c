#include "support.h"

#include "ludex/math/field.h"
#include "ludex/math/quadrature.h"
#include "ludex/math/solid.h"

static void every_field_up_to_128_obeys_the_axioms(void **state) {
    static FiniteField field;
    Random random = random_start(2, 0);
    int fields = 0;
    for (int order = 2; order <= MAX_FIELD; order++) {
        if (!prime_under(order)) continue;
        fields++;
        field_init(&field, order);
        for (int a = 0; a < order; a++) {
            assert_int_equal(field.sum[a][0], a);
            assert_int_equal(field.product[a][1], a);
            assert_non_null(memchr(field.sum[a], 0, (size_t)order));
            assert_true(a == 0 || memchr(field.product[a], 1, (size_t)order));
        }
        for (int i = 0; i < 2000; i++) {
            const int a = random_below(&random, order), b = random_below(&random, order),
                      c = random_below(&random, order);
            assert_int_equal(field.sum[a][b], field.sum[b][a]);
            assert_int_equal(field.product[a][b], field.product[b][a]);
            assert_int_equal(field.sum[field.sum[a][b]][c], field.sum[a][field.sum[b][c]]);
            assert_int_equal(field.product[field.product[a][b]][c],
                             field.product[a][field.product[b][c]]);
            assert_int_equal(field.product[a][field.sum[b][c]],
                             field.sum[field.product[a][b]][field.product[a][c]]);
        }
    }
    assert_int_equal(fields, 44);
}

static void the_modulus_is_the_least_irreducible_polynomial(void **state) {
    static const struct {
        int order;
        const char *polynomial;
    } cases[] = {{7, "x"},
                 {9, "x^2 + 1"},
                 {27, "x^3 + 2x + 1"},
                 {16, "x^4 + x + 1"},
                 {32, "x^5 + x^2 + 1"} /* x^5 + x + 1 has no root, yet it factors */,
                 {81, "x^4 + x + 2"}};
    static FiniteField field;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        field_init(&field, cases[i].order);
        field_polynomial(&field, &text);
        expect_text(&text, cases[i].polynomial);
    }
}

static void the_rotations_of_each_solid_are_a_group(void **state) {
    static const int orders[] = {12, 24, 24, 10, 60, 60}, kinds[] = {3, 5, 5, 4, 5, 5};
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        assert_int_equal(solid->order, orders[name]);
        assert_int_equal(solid->kind_count, kinds[name]);
        for (int a = 0; a < solid->order; a++)
            for (int b = 0; b < solid->order; b++) {
                uint8_t both[MAX_FACES] = {0};
                for (int face = 0; face < solid->faces; face++)
                    both[face] = solid->rotations[a].from[solid->rotations[b].from[face]];
                int found = 0;
                for (int c = 0; c < solid->order; c++)
                    found += memcmp(both, solid->rotations[c].from, MAX_FACES) == 0;
                assert_int_equal(found, 1);
            }
    }
}

static void a_quarter_turn_has_its_label_and_cycles(void **state) {
    const Solid *cube = solid_get(SOLID_D6);
    Buffer label = {0}, cycles = {0};
    rotation_label(cube, &cube->rotations[2], &label);
    symmetry_cycles(cube, &cube->rotations[2], &cycles);
    expect_text(&label, "rot_042531");
    expect_text(&cycles, "(0)(1 5 3 4)(2)");
    assert_string_equal(cube->kinds[cube->rotations[2].kind].name, "quarter turn about a face");
}

static void quadrature_integrates_every_gamma_density_it_is_made_for(void **state) {
    static const int greatest_powers[] = {0, 1, 7, 30, 112, 176, 650, 2254};
    for (size_t i = 0; i < COUNT_OF(greatest_powers); i++)
        for (int slowest = 1; slowest <= 36; slowest *= 6) {
            const int greatest = greatest_powers[i];
            Terms terms = {0};
            terms_include(&terms, greatest, slowest);
            terms_include(&terms, 0, 36);
            Quadrature rule;
            OK(quadrature_init(&rule, terms, &last_error));
            for (int power = greatest; power >= 0; power -= 1 + power / 8)
                for (int rate = slowest; rate <= 36; rate *= 6) {
                    long double sum = 0;
                    for (size_t node = 0; node < rule.count; node++) {
                        const long double mean = (long double)rate * rule.time[node];
                        sum += rule.weight[node] * rate *
                               expl(power * logl(mean) - mean - lgammal(power + 1));
                    }
                    NEAR((double)sum, 1, sizeof(long double) > sizeof(double) ? 2e-14 : 1e-11);
                }
            quadrature_free(&rule);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_up_to_128_obeys_the_axioms),
        cmocka_unit_test(the_modulus_is_the_least_irreducible_polynomial),
        cmocka_unit_test(the_rotations_of_each_solid_are_a_group),
        cmocka_unit_test(a_quarter_turn_has_its_label_and_cycles),
        cmocka_unit_test(quadrature_integrates_every_gamma_density_it_is_made_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
