#include "ludex/sudoku/hint.h"

const char *method_name(Method method) {
    static const char *const beyond[] = {
        "skyscraper", "two_string_kite", "w_wing", "x_chain", "xy_chain",
        "aic",        "forcing_net",     "guess"};
    return method < METHOD_CHAIN ? techniques[method].name : beyond[method - METHOD_CHAIN];
}

void hint_find(const Pencil *pencil, const Grid *solution, Hint *hint) {
    step_find(pencil, solution, &hint->step);
    if (hint->step.rung < SEARCH) hint->method = (Method)hint->step.rung;
    else if (chain_find(pencil, &hint->chain, &hint->step))
        hint->method = (Method)(METHOD_CHAIN + hint->chain.kind);
    else if (forcing_net_find(pencil, solution, &hint->net, &hint->step)) hint->method = METHOD_NET;
    else hint->method = METHOD_GUESS;
}

const char *level_name(Level level) {
    static const char *const names[] = {"easy", "medium", "hard", "expert", "extreme"};
    return names[level];
}

Level level_of(Method hardest) {
    if ((Rung)hardest <= HIDDEN_SINGLE) return LEVEL_EASY;
    if ((Rung)hardest <= HIDDEN_TRIPLE) return LEVEL_MEDIUM;
    if (hardest < METHOD_CHAIN) return LEVEL_HARD;
    return hardest < METHOD_NET ? LEVEL_EXPERT : LEVEL_EXTREME;
}

Rating attempt_rate(const Attempt *attempt) {
    Rating rating = {0};
    Pencil pencil;
    Hint hint;
    for (pencil_in(&pencil, &attempt->puzzle); pencil.open > 0; rating.steps++) {
        hint_find(&pencil, &attempt->solution, &hint);
        step_take(&pencil, &hint.step);
        if (hint.method > rating.hardest) rating.hardest = hint.method;
    }
    return rating;
}
