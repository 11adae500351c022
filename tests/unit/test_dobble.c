#include "support.h"

#include "ludex/dobble/best.h"
#include "ludex/dobble/pile.h"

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
    Random random = random_start(4, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Deck deck;
        OK(plane_make(cases[i][0], PLANE_DESARGUESIAN, &deck, &last_error));
        assert_int_equal(deck.cards, cases[i][1]);
        for (int pair = 0; pair < 2000; pair++) {
            const int a = random_below(&random, deck.cards), b = random_below(&random, deck.cards);
            assert_int_equal(count_shared(&deck, a, b), a == b ? deck.per_card : 1);
        }
        deck_free(&deck);
    }
}

static void expect_valid(const Deck *deck) {
    for (int a = 0; a < deck->cards; a++)
        for (int b = 0; b <= a; b++)
            assert_int_equal(count_shared(deck, a, b), a == b ? deck->per_card : 1);
    for (int i = 0; i < deck->cards * deck->per_card; i++)
        assert_in_range(deck->slots[i], 0, deck->symbols - 1);
}

static void every_deck_made_is_valid_and_within_its_bound(void **state) {
    Library library = {0};
    for (int per_card = LEAST_PER_CARD; per_card <= 13; per_card++)
        for (int symbols = least_symbols(per_card), before = 0; symbols < 2 * plane_size(per_card);
             symbols++) {
            Recipe recipe;
            Deck deck = {0};
            OK(recipe_find(&library, per_card, symbols, &recipe, &last_error));
            assert_in_range(recipe.cards, before, cards_bound(per_card, symbols));
            assert_true(recipe.symbols <= symbols);
            if (recipe.cards == before) continue;
            OK(recipe_make(&library, per_card, recipe, &deck, &last_error));
            expect_valid(&deck);
            before = deck.cards;
            deck_free(&deck);
        }
    library_free(&library);
}

/* Some of a plane's cards, with the symbols that they use numbered afresh. */
static Pile some_cards(const Deck *plane, int cards, Random *random) {
    static int order[300], number[300];
    random_order(random, order, plane->cards);
    memset(number, 0, sizeof number);
    Pile pile = {0};
    for (int card = 0, used = 0; card < cards; card++) {
        int symbols[MAX_PER_CARD];
        for (int i = 0; i < plane->per_card; i++) {
            int *known = &number[deck_card(plane, order[card])[i]];
            symbols[i] = (*known ? *known : (*known = ++used)) - 1;
        }
        OK(pile_add_card(&pile, symbols, plane->per_card, card + 1, &last_error));
    }
    OK(pile_index(&pile, &last_error));
    return pile;
}

static void removing_cards_and_completing_gives_a_full_plane(void **state) {
    static const int orders[] = {2, 3, 4, 5, 7, 8, 9, 16};
    Random random = random_start(12, 0);
    for (int i = 0; i < 96; i++) {
        const int order = orders[i % 8];
        Deck plane;
        OK(plane_make(order, order == 9 ? (PlaneKind)(i / 8 % 4) : PLANE_DESARGUESIAN, &plane,
                      &last_error));
        Pile pile = some_cards(
            &plane, plane.cards - random_below(&random, order < 7 ? plane.cards : plane.cards / 2),
            &random);
        FullDecks full;
        OK(pile_complete(&quiet_context, &pile, COMPLETION_BUDGET, &full, &last_error));
        assert_true(full.found > 0 && !full.exhausted);
        expect_valid(&full.planes[0]);
        assert_int_equal(full.planes[0].cards, plane.cards);
        full_decks_free(&full);
        OK(pile_complete(&quiet_context, &pile, 1, &full, &last_error));
        assert_int_equal(full.exhausted, pile.cards < plane.cards);
        full_decks_free(&full);
        pile_free(&pile);
        deck_free(&plane);
    }
}

static void the_impossible_orders_are_the_known_ones(void **state) {
    Buffer impossible = {0};
    for (int order = 2; order <= 64; order++)
        if (order_status(order) == ORDER_IMPOSSIBLE) buffer_printf(&impossible, "%d ", order);
    assert_int_equal(order_status(12), ORDER_OPEN);
    expect_text(&impossible, "6 10 14 21 22 30 33 38 42 46 54 57 62 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_cards_of_a_plane_share_one_symbol),
        cmocka_unit_test(every_deck_made_is_valid_and_within_its_bound),
        cmocka_unit_test(removing_cards_and_completing_gives_a_full_plane),
        cmocka_unit_test(the_impossible_orders_are_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
