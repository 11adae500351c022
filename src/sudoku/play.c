#include "ludex/sudoku/play.h"

#include "ludex/sudoku/solve.h"

Play play_start(const Grid *givens) {
    Play play = {.givens = *givens, .filled = *givens};
    for (int cell = 0; cell < CELLS; cell++) play.marks[cell] = ALL_NINE;
    return play;
}

bool play_has_begun(const Play *play) {
    for (int cell = 0; cell < CELLS; cell++)
        if (play->marks[cell] != ALL_NINE) return true;
    return memcmp(&play->filled, &play->givens, sizeof(Grid)) != 0;
}

void play_pencil(const Play *play, Pencil *pencil) {
    pencil_in(pencil, &play->filled);
    for (int cell = 0; cell < CELLS; cell++)
        pencil_rub_out(pencil, cell, ~(unsigned)play->marks[cell]);
}

/* In a list, a cell that is not open has no marks. It can hold any digit that none of the open
 * cells that it sees still has. */
static void mark_unlisted(const Play *play, uint16_t marks[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        marks[cell] = play->marks[cell] ? play->marks[cell] : ALL_NINE;
        for (int other = 0; !play->marks[cell] && other < CELLS; other++)
            if (cells_see_each_other(cell, other)) marks[cell] &= (uint16_t)~play->marks[other];
    }
}

/* Finds out whether, with the open cells as in this solution, the others could be different. */
static bool look_for_other_digits(Context *context, Play *play, const uint16_t *marks,
                                  const Grid *solution, Error *error) {
    Attempt rest = {.puzzle = *solution};
    for (int cell = 0; cell < CELLS; cell++)
        if (!play->marks[cell]) rest.puzzle.digit[cell] = 0;
    if (!solve_plainly(context, &rest, marks, 2, error)) return false;
    play->guessed_digits = rest.solutions > 1;
    return true;
}

bool play_complete(Context *context, Play *play, const Grid *givens, Error *error) {
    uint16_t marks[CELLS];
    mark_unlisted(play, marks);
    Attempt attempt = {.puzzle = givens ? *givens : play->filled};
    if (!solve_plainly(context, &attempt, givens ? NULL : marks, 1, error)) return false;
    if (attempt.solutions == 0 && givens) return FAIL(error, "--givens has no solution");
    if (attempt.solutions == 0)
        return FAIL(error, "no sudoku has these candidates, and no other open cell; --givens "
                           "PUZZLE finds the mistake");
    if (!givens && !look_for_other_digits(context, play, marks, &attempt.solution, error))
        return false;
    for (int cell = 0; cell < CELLS; cell++) {
        /* If an open cell that it sees still has its right digit, it does not hold that. */
        const bool may_be_right = marks[cell] << 1 >> attempt.solution.digit[cell] & 1;
        if (play->marks[cell] || !may_be_right) continue;
        play->filled.digit[cell] = attempt.solution.digit[cell];
        play->marks[cell] = ALL_NINE;
    }
    play->givens = play->filled;
    play->is_list = false;
    return true;
}

/* Whether the cell has a mistake. The note does not give away a wrong entry's right digit. */
static bool note_mistake(Context *context, const Play *play, int cell, int right) {
    const int filled = play->filled.digit[cell];
    if (play->givens.digit[cell] && filled != right)
        context_note(context, CELL_NAME " is given as %d, but has %s here", CELL_AT(cell), right,
                     filled ? "another digit" : "no digit");
    else if (filled && filled != right)
        context_note(context, CELL_NAME " is wrong: it is not %d", CELL_AT(cell), filled);
    else if (!filled && !play->marks[cell])
        context_note(context, CELL_NAME " has a wrong entry, or is missing from the list",
                     CELL_AT(cell));
    else if (!filled && !(play->marks[cell] << 1 >> right & 1))
        context_note(context, CELL_NAME " has lost the candidate %d, which it needs", CELL_AT(cell),
                     right);
    else return false;
    return true;
}

bool play_judge(Context *context, const Play *play, Grid *solution, PlayVerdict *verdict,
                Error *error) {
    Attempt attempt = {.puzzle = play->givens};
    if (!solve_many(context, vectors_available(), &attempt, 1, 2, error)) return false;
    /* Where the givens leave a choice, the entries and marks may settle it. */
    if (attempt.solutions > 1) {
        attempt.puzzle = play->filled;
        if (!solve_plainly(context, &attempt, play->marks, 2, error)) return false;
    }
    *verdict = attempt.solutions == 0 ? PLAY_NO_SOLUTION : PLAY_MANY_SOLUTIONS;
    if (attempt.solutions != 1) return true;
    *solution = attempt.solution;
    *verdict = PLAY_SOUND;
    for (int cell = 0; cell < CELLS; cell++)
        if (note_mistake(context, play, cell, solution->digit[cell])) *verdict = PLAY_MISTAKEN;
    return true;
}
