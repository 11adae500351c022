#include "support.h"

#include "ludex/dobble/plane.h"

static int count_shared(const Deck *deck, int a, int b) {
    int shared = 0;
    for (int i = 0; i < deck->per_card; i++)
        for (int j = 0; j < deck->per_card; j++)
            shared += deck_card(deck, a)[i] == deck_card(deck, b)[j];
    return shared;
}

static void any_two_cards_of_a_plane_share_one_symbol(void **state) {
    static const int cases[][2] = {{2, 7},    {4, 21},   {7, 57},    {8, 73},     {9, 91},
                                   {16, 273}, {27, 757}, {81, 6643}, {128, 16513}};
    static Field field;
    Random random = random_start(4, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Deck deck;
        field_init(&field, cases[i][0]);
        OK(plane_over_field(&field, &deck, &last_error));
        assert_int_equal(deck.cards, cases[i][1]);
        for (int pair = 0; pair < 2000; pair++) {
            const int a = random_below(&random, deck.cards), b = random_below(&random, deck.cards);
            assert_int_equal(count_shared(&deck, a, b), a == b ? deck.per_card : 1);
        }
        deck_free(&deck);
    }
}

static void the_impossible_orders_are_the_known_ones(void **state) {
    Buffer impossible = {0}, reasons = {0};
    for (int order = 2; order <= 64; order++)
        if (order_status(order, &reasons) == ORDER_IMPOSSIBLE)
            buffer_printf(&impossible, "%d ", order);
    assert_int_equal(order_status(12, &reasons), ORDER_OPEN);
    expect_text(&impossible, "6 10 14 21 22 30 33 38 42 46 54 57 62 ");
    buffer_free(&reasons);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_cards_of_a_plane_share_one_symbol),
        cmocka_unit_test(the_impossible_orders_are_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
