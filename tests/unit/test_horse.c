#include "support.h"

#include "ludex/horse/design.h"
#include "ludex/horse/exact.h"
#include "ludex/horse/race.h"
#include "ludex/horse/simulate.h"
#include "ludex/horse/sweep.h"

static Board random_board(Random *random, const Dice *dice, int longest) {
    Board board = {{0}};
    for (int lane = 0; lane < dice->horses; lane++)
        board.steps[lane] = 1 + random_below(random, longest);
    return board;
}

static void expect_same_odds(const Dice *dice, const Odds *a, const Odds *b) {
    for (int lane = 0; lane < dice->horses; lane++) NEAR(a->win[lane], b->win[lane], 1e-13);
    NEAR(a->expected_moves / b->expected_moves, 1, 1e-13);
    NEAR(a->expected_rolls / b->expected_rolls, 1, 1e-13);
}

static void expect_fast_equals_exact(const Rules *rules, const Board *board) {
    ExactOdds exact;
    exact_init(&exact);
    Odds fast;
    OK(exact_odds(&quiet_context, rules, board, &exact, &last_error) &&
       board_odds(rules, board, &fast, &last_error));
    const Odds rounded = exact_rounded(&exact);
    expect_same_odds(&rules->dice, &fast, &rounded);
    for (int lane = 1; lane < rules->dice.horses; lane++)
        mpq_add(exact.win[0], exact.win[0], exact.win[lane]);
    assert_true(mpq_cmp_ui(exact.win[0], 1, 1) == 0);
    exact_clear(&exact);
}

static void horse_2_wins_exactly_7_in_216_on_a_tiny_board(void **state) {
    const Rules rules = {.dice = dice_of(2, 6)};
    const Board board = board_from_half(&rules.dice, (int[]){1, 1, 1, 1, 1, 2});
    ExactOdds exact;
    exact_init(&exact);
    OK(exact_odds(&quiet_context, &rules, &board, &exact, &last_error));
    assert_true(mpq_cmp_ui(exact.win[0], 7, 216) == 0);
    NEAR(exact_rounded(&exact).win[0], 7.0 / 216, 0);
    exact_clear(&exact);
}

static void the_fast_method_equals_the_exact_one_on_random_boards(void **state) {
    static const int dice[][2] = {{2, 6}, {2, 4}, {2, 5}, {3, 4}, {2, 8}, {3, 6}, {2, 12}};
    Random random = random_start(7, 0);
    for (int i = 0; i < 70; i++) {
        Rules rules = {.dice = dice_of(dice[i % 7][0], dice[i % 7][1]),
                       .scratch_by = (ScratchBy)(i % 3 == 0)};
        const int horses = rules.dice.horses, few = random_below(&random, 2);
        rules.scratches = horses <= 11 ? random_below(&random, horses)
                          : i % 2      ? few
                                       : horses - 1 - few;
        const bool dear =
            horses > 7 && rules.scratches < horses - 2 && (rules.scratches > 0 || horses > 11);
        const Board board = random_board(&random, &rules.dice, dear ? 12 : MAX_STEPS);
        expect_fast_equals_exact(&rules, &board);
    }
}

static void the_fast_method_equals_the_exact_one_on_long_close_races(void **state) {
    const Dice dice = dice_of(2, 6);
    static const struct {
        int half[HALF], scratches;
    } cases[] = {{{7, 10, 13, 17, 17, 17}, 4},  {{16, 30, 40, 56, 60, 60}, 0},
                 {{20, 36, 52, 68, 84, 99}, 0}, {{20, 36, 52, 68, 84, 99}, 8},
                 {{99, 99, 99, 99, 99, 99}, 9}, {{99, 1, 1, 1, 1, 1}, 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Board board = board_from_half(&dice, cases[i].half);
        expect_fast_equals_exact(&(Rules){.dice = dice, .scratches = cases[i].scratches}, &board);
    }
}

static void chances_sum_to_1_under_any_rules(void **state) {
    Random random = random_start(8, 0);
    for (int i = 0; i < 60; i++) {
        Rules rules = {.dice = i % 10 ? dice_of(2, 4 + random_below(&random, 7)) : dice_of(3, 6),
                       .scratch_by = (ScratchBy)(i % 2)};
        rules.scratches = random_below(&random, rules.dice.horses);
        const Board board = random_board(&random, &rules.dice, MAX_STEPS);
        Odds odds;
        OK(board_odds(&rules, &board, &odds, &last_error));
        double sum = 0;
        for (int lane = 0; lane < rules.dice.horses; lane++) sum += odds.win[lane];
        NEAR(sum, 1, 1e-13);
    }
}

static void the_sweep_says_what_the_plain_method_says(void **state) {
    enum { LONGEST = 4, BOARDS = 84 };
    assert_int_equal(sweep_size(LONGEST), BOARDS);
    assert_int_equal(sweep_size(17), 74613);
    for (int scratches = 0; scratches < HORSES; scratches++) {
        const Rules rules = {.dice = dice_of(2, 6),
                             .scratches = scratches,
                             .scratch_by = (ScratchBy)(scratches % 2)};
        RatedBoard boards[BOARDS];
        OK(sweep_rate(&quiet_context, &rules, LONGEST, boards, &last_error));
        for (int i = 0; i < BOARDS; i++) {
            Board board = {{0}};
            Odds plain, swept = {.expected_moves = boards[i].expected_moves,
                                 .expected_rolls = boards[i].expected_rolls};
            for (int lane = 0; lane < HORSES; lane++) {
                board.steps[lane] = boards[i].steps[lane_pair(&rules.dice, lane)];
                swept.win[lane] = boards[i].win[lane_pair(&rules.dice, lane)];
            }
            AUTO(race_free) Race race = {0};
            OK(race_init(&race, &rules, &board, &last_error) &&
               race_odds(&race, &board, &plain, &last_error));
            expect_same_odds(&rules.dice, &swept, &plain);
            assert_true(i == 0 || memcmp(boards[i - 1].steps, boards[i].steps, HALF) < 0);
        }
    }
}

static void with_one_horse_left_every_board_ties_for_first(void **state) {
    const Rules rules = {.dice = dice_of(2, 6), .scratches = 10};
    RatedBoard boards[84];
    OK(sweep_rate(&quiet_context, &rules, 4, boards, &last_error) &&
       sweep_rank(&quiet_context, boards, 84, &last_error));
    for (int i = 0; i < 84; i++) assert_int_equal(boards[i].rank[MEASURE_L2], 1);
}

static void playing_the_game_agrees_with_the_mathematics(void **state) {
    enum { GAMES = 60000 };
    const Rules cases[] = {{dice_of(2, 6), 4, SCRATCH_BY_DICE, 0},
                           {dice_of(2, 6), 4, SCRATCH_BY_CARDS, 0},
                           {dice_of(3, 6), 9, SCRATCH_BY_DICE, 0},
                           {dice_of(2, 4), 0, SCRATCH_BY_DICE, 9}};
    Random random = random_start(10, 0);
    for (const Rules *rules = cases; rules < cases + COUNT_OF(cases); rules++) {
        const Board board = random_board(&random, &rules->dice, 5);
        Odds odds;
        Tally tally;
        OK(board_odds(rules, &board, &odds, &last_error) &&
           simulate_races(&quiet_context, rules, &board, GAMES, 1, &tally, &last_error));
        for (int lane = 0; lane < rules->dice.horses; lane++)
            NEAR((double)tally.wins[lane], odds.win[lane] * GAMES,
                 4.5 * sqrt(odds.win[lane] * GAMES) + 1);
        NEAR((double)tally.rolls / GAMES / odds.expected_rolls, 1, 0.02);
    }
}

static int64_t quantile(const Rules *rules, const Board *board, double share) {
    Odds odds;
    int64_t rolls = 0;
    OK(board_odds(rules, board, &odds, &last_error) &&
       race_quantile(&quiet_context, rules, board, odds.expected_rolls, share, &rolls,
                     &last_error));
    return rolls;
}

/* With one horse left, by cards, the race is its own wait for so many successes. */
static void a_lone_horse_takes_as_long_as_the_binomial_says(void **state) {
    const Rules rules = {dice_of(2, 6), 10, SCRATCH_BY_CARDS, 0};
    const Board board = {{99, 1, 40, 7, 60, 99, 3, 20, 80, 2, 50}};
    static double moved[HORSES][MAX_STEPS];
    for (int lane = 0; lane < HORSES; lane++) moved[lane][0] = 1.0 / HORSES;
    int64_t rolls = 0;
    double unfinished = 1;
    for (int tenths = 1; tenths <= 9; tenths++) {
        for (; unfinished > 1 - tenths / 10.0; rolls++) {
            unfinished = 0;
            for (int lane = 0; lane < HORSES; lane++)
                for (int step = board.steps[lane] - 1; step >= 0; step--) {
                    const double chance = rules.dice.rate[lane] / 36.0;
                    moved[lane][step] = moved[lane][step] * (1 - chance) +
                                        (step ? moved[lane][step - 1] * chance : 0);
                    unfinished += moved[lane][step];
                }
        }
        assert_int_equal(quantile(&rules, &board, tenths / 10.0), rolls);
    }
    /* Two lanes of two steps, on the toss of a coin: over in two rolls exactly half the time. */
    assert_int_equal(quantile(&(Rules){.dice = dice_of(1, 2)}, &(Board){{2, 2}}, 0.5), 2);
    assert_int_equal(quantile(&(Rules){.dice = dice_of(1, 2)}, &(Board){{2, 2}}, 0.9), 3);
}

static void design_finds_what_rating_every_board_finds(void **state) {
    enum { LONGEST = 10, BOARDS = 5005 };
    static RatedBoard boards[BOARDS];
    Random random = random_start(11, 0);
    for (int i = 0; i < 36; i++) {
        const Brief brief = {.rules = {dice_of(2, 6), i % 9, (ScratchBy)(i % 2), 0},
                             .measure = (Measure)random_below(&random, 3),
                             .max_steps = LONGEST,
                             .max_total_steps = i % 3 ? 999 : 14 + random_below(&random, 50),
                             .max_rolls = i % 4 ? 999 : 8 + random_below(&random, 30),
                             .top = 1 + (size_t)random_below(&random, 30),
                             .budget = DESIGN_BUDGET};
        Designs designs;
        OK(design_boards(&quiet_context, &brief, &designs, &last_error) &&
           sweep_rate(&quiet_context, &brief.rules, LONGEST, boards, &last_error));
        assert_true(designs.complete && designs.count > 0);
        const double last = designs.count == brief.top
                                ? (double)designs.best[designs.count - 1].score * TIE_WIDTH
                                : INFINITY;
        size_t as_fair = 0;
        for (const RatedBoard *board = boards; board < boards + BOARDS; board++) {
            int total = -board->steps[HALF - 1];
            for (int lane = 0; lane < HALF; lane++) total += 2 * board->steps[lane];
            as_fair += total <= brief.max_total_steps && board->expected_rolls <= brief.max_rolls &&
                       board->unfairness[brief.measure] < last + 1e-13;
        }
        assert_int_equal(as_fair, designs.count);
        free(designs.best);
    }
}

static void a_search_out_of_budget_says_so(void **state) {
    const Brief brief = {{dice_of(2, 6), 4, SCRATCH_BY_DICE, 0}, MEASURE_L2, 30, 999, 999, 10, 1e7};
    Designs designs;
    OK(design_boards(&quiet_context, &brief, &designs, &last_error));
    assert_false(designs.complete);
    free(designs.best);
}

static void a_label_has_half_a_symmetric_board_and_all_of_another(void **state) {
    const Dice usual = dice_of(2, 6), small = dice_of(2, 4);
    Buffer label = {0};
    const Board board = board_from_half(&usual, (int[]){3, 6, 8, 11, 14, 17});
    board_label(&usual, &board, &label);
    expect_text(&label, "board_03_06_08_11_14_17");
    board_label(&small, &(Board){{1, 2, 3, 4, 3, 2, 10}}, &label);
    expect_text(&label, "board_2d4_01_02_03_04_03_02_10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(horse_2_wins_exactly_7_in_216_on_a_tiny_board),
        cmocka_unit_test(the_fast_method_equals_the_exact_one_on_random_boards),
        cmocka_unit_test(the_fast_method_equals_the_exact_one_on_long_close_races),
        cmocka_unit_test(chances_sum_to_1_under_any_rules),
        cmocka_unit_test(the_sweep_says_what_the_plain_method_says),
        cmocka_unit_test(with_one_horse_left_every_board_ties_for_first),
        cmocka_unit_test(playing_the_game_agrees_with_the_mathematics),
        cmocka_unit_test(a_lone_horse_takes_as_long_as_the_binomial_says),
        cmocka_unit_test(design_finds_what_rating_every_board_finds),
        cmocka_unit_test(a_search_out_of_budget_says_so),
        cmocka_unit_test(a_label_has_half_a_symmetric_board_and_all_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
