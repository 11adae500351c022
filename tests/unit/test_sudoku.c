#include "support.h"

#include "ludex/sudoku/canonical.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/invent.h"
#include "ludex/sudoku/solve.h"

enum { PUZZLES = 300 };

static Attempt puzzles[PUZZLES];

static bool keep_puzzle(void *count, const Attempt *puzzle, Error *error) {
    puzzles[(*(int *)count)++] = *puzzle;
    return true;
}

/* Twenty of each grade. */
static int make_puzzles(void **state) {
    AUTO(lexicon_free) Lexicon made = {0};
    int count = 0;
    for (int grade = NAKED_SINGLE; grade <= SEARCH; grade++) {
        const Commission commission = {grade,     PUZZLES / SEARCH,    grade % 2,
                                       .seed = 1, .take = keep_puzzle, .taker = &count};
        OK(invent_sudoku(&quiet_context, commission, &made, &last_error));
    }
    assert_int_equal(count, PUZZLES);
    return 0;
}

static void no_step_ever_removes_the_true_digit(void **state) {
    for (const Attempt *attempt = puzzles; attempt < puzzles + PUZZLES; attempt++) {
        Pencil pencil;
        Hint hint;
        for (pencil_in(&pencil, &attempt->puzzle); pencil.open > 0;) {
            hint_find(&pencil, &attempt->solution, &hint);
            step_take(&pencil, &hint.step);
            for (int cell = 0; cell < CELLS; cell++)
                assert_true(pencil.grid.digit[cell] == attempt->solution.digit[cell] ||
                            pencil.candidates[cell] << 1 >> attempt->solution.digit[cell] & 1);
        }
    }
}

static void the_grade_is_the_same_in_any_disguise(void **state) {
    for (size_t i = 0; i < 4 * PUZZLES; i++) {
        Attempt other = {
            .puzzle = grid_disguised(&puzzles[i % PUZZLES].puzzle, false, random_start(13, i))};
        OK(solve_plainly(&quiet_context, &other, NULL, 2, &last_error));
        attempt_grade(&other);
        assert_int_equal(other.grade, 1 + i % PUZZLES / (PUZZLES / SEARCH));
    }
}

static void the_level_and_the_canonical_form_are_the_same_in_any_disguise(void **state) {
    for (size_t i = 0; i < PUZZLES; i++) {
        Attempt one = puzzles[PUZZLES - 1 - i % 100], other;
        other.puzzle = grid_disguised(&one.puzzle, false, random_start(16, i));
        other.solution = grid_disguised(&one.solution, false, random_start(16, i));
        assert_int_equal(level_of(attempt_rate(&one).hardest),
                         level_of(attempt_rate(&other).hardest));
        /* Full grids, and those whose digits clash, have a form too. */
        if (i % 30 == 0) one.puzzle = one.solution;
        if (i % 3 == 0) one.puzzle.digit[i % CELLS] = one.puzzle.digit[i * 7 % CELLS] = 5;
        other.puzzle = grid_disguised(&one.puzzle, false, random_start(17, i));
        const Canonical form = grid_canonical(&one.puzzle), again = grid_canonical(&other.puzzle);
        assert_memory_equal(&form.grid, &again.grid, CELLS);
        assert_int_equal(form.symmetries, again.symmetries);
    }
}

static void lanes_that_share_one_grid_count_as_the_plain_solver_does(void **state) {
    for (size_t i = 0; i < 40; i++) {
        Attempt fast = puzzles[7 * i], plain;
        for (int cell = 0, taken = 0; taken < 3; cell++) {
            taken += fast.puzzle.digit[cell] != 0;
            fast.puzzle.digit[cell] = 0;
        }
        plain = fast;
        OK(solve_many(&quiet_context, vectors_available(), &fast, 1, 1500, &last_error));
        OK(solve_plainly(&quiet_context, &plain, NULL, 1500, &last_error));
        assert_int_equal(fast.solutions, plain.solutions);
    }
}

static void a_new_puzzle_has_no_clue_or_pair_to_spare(void **state) {
    for (const Attempt *attempt = puzzles; attempt < puzzles + PUZZLES; attempt += 7)
        for (int cell = 0; cell < CELLS; cell++) {
            Attempt fewer = *attempt;
            const int twin = attempt->grade % 2 ? CELLS - 1 - cell : cell;
            assert_int_equal(!fewer.puzzle.digit[cell], !fewer.puzzle.digit[twin]);
            fewer.puzzle.digit[cell] = fewer.puzzle.digit[twin] = 0;
            OK(solve_plainly(&quiet_context, &fewer, NULL, 2, &last_error));
            assert_int_equal(fewer.solutions, attempt->puzzle.digit[cell] ? 2 : 1);
        }
}

static void the_fast_solver_agrees_with_the_plain_one_on_every_vector_path(void **state) {
    static Attempt changed[PUZZLES];
    Random random = random_start(14, 0);
    for (int round = 0; round < 3; round++) {
        memcpy(changed, puzzles, sizeof changed);
        for (int i = 0; i < 2 * round * PUZZLES; i++)
            changed[i % PUZZLES].puzzle.digit[random_below(&random, CELLS)] =
                (uint8_t)(i % 3 ? 0 : random_below(&random, NINE + 1));
        for (Vectors vectors = VECTORS_NONE; vectors <= vectors_available(); vectors++) {
            OK(solve_many(&quiet_context, vectors, changed, PUZZLES, 30, &last_error));
            for (int i = 0; i < PUZZLES; i++) {
                Attempt plain = {.puzzle = changed[i].puzzle};
                OK(solve_plainly(&quiet_context, &plain, NULL, 30, &last_error));
                assert_int_equal(changed[i].solutions, plain.solutions);
                if (plain.solutions == 1)
                    assert_memory_equal(&changed[i].solution, &plain.solution, CELLS);
            }
        }
    }
}

static void the_trap_for_solvers_has_no_solution_in_any_disguise(void **state) {
    Grid trap;
    OK(grid_from_text(
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        &trap));
    for (size_t i = 0; i < 40; i++) {
        Attempt attempt = {.puzzle = grid_disguised(&trap, false, random_start(15, i))};
        OK(i % 2 ? solve_plainly(&quiet_context, &attempt, NULL, 2, &last_error)
                 : solve_many(&quiet_context, vectors_available(), &attempt, 1, 2, &last_error));
        assert_int_equal(attempt.solutions, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_ever_removes_the_true_digit),
        cmocka_unit_test(the_grade_is_the_same_in_any_disguise),
        cmocka_unit_test(the_level_and_the_canonical_form_are_the_same_in_any_disguise),
        cmocka_unit_test(lanes_that_share_one_grid_count_as_the_plain_solver_does),
        cmocka_unit_test(a_new_puzzle_has_no_clue_or_pair_to_spare),
        cmocka_unit_test(the_fast_solver_agrees_with_the_plain_one_on_every_vector_path),
        cmocka_unit_test(the_trap_for_solvers_has_no_solution_in_any_disguise),
    };
    return cmocka_run_group_tests(tests, make_puzzles, NULL);
}
