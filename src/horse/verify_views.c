#include "ludex/horse/verify_views.h"

enum { BOARDS_SPREAD = 200 };

static bool is_lane_of(const Cell *lane, const Cell *board, int horse) {
    enum { LABEL, SCRATCHES, SCRATCH_BY, HORSE, STEPS, WIN };
    enum { ALL_STEPS = SCRATCH_BY + 1, ALL_WINS = ALL_STEPS + HALF };
    const int pair = horse <= 7 ? horse - 2 : 12 - horse;
    return same_text(as_text(lane[LABEL]), as_text(board[LABEL])) &&
           as_integer(lane[SCRATCHES]) == as_integer(board[SCRATCHES]) &&
           same_text(as_text(lane[SCRATCH_BY]), as_text(board[SCRATCH_BY])) &&
           as_integer(lane[HORSE]) == horse &&
           as_integer(lane[STEPS]) == as_integer(board[ALL_STEPS + pair]) &&
           as_real(lane[WIN]) == as_real(board[ALL_WINS + pair]);
}

bool verify_lanes(Audit *audit, Error *error) {
    Check check = {.name = "horse_lanes spreads a board over the horses 2 to 12"};
    Cursor *boards =
        audit->read(audit, "horse_boards",
                    "label, scratches, scratch_by, steps_2, steps_3, steps_4, steps_5, "
                    "steps_6, steps_7, win_2, win_3, win_4, win_5, win_6, win_7",
                    error);
    if (!boards) return false;
    Cursor *lanes =
        audit->read(audit, "horse_lanes", "label, scratches, scratch_by, horse, steps, win", error);
    const Cell *lane = cursor_next(lanes);
    for (int i = 0; i < BOARDS_SPREAD; i++) {
        const Cell *board = cursor_next(boards);
        if (!board) break;
        for (int horse = 2; horse <= 12; horse++) {
            CHECK(&check, lane && is_lane_of(lane, board, horse),
                  "horse %d of %s is missing or wrong", horse, as_text(board[0]));
            if (lane) lane = cursor_next(lanes);
        }
    }
    const bool ok = cursor_close(lanes, error);
    return cursor_finish(boards, ok, error) && audit_report(audit, &check, error);
}

enum {
    LABEL,
    SCRATCH_BY,
    TOTAL,
    NONE,
    RANKS = MEASURE_COUNT,
    ROLLS = 2 * RANKS,
    FOUR = NONE + ROLLS + 1
};

Cursor *comparison_open(Audit *audit, Error *error) {
    return audit->read(audit, "horse_comparison",
                       "label, scratch_by, total_steps, "
                       "l1_k0, l2_k0, kl_k0, rank_l1_k0, rank_l2_k0, rank_kl_k0, rolls_k0, "
                       "l1_k4, l2_k4, kl_k4, rank_l1_k4, rank_l2_k4, rank_kl_k4, rolls_k4",
                       error);
}

static bool has_rating(const Cell *side, const RatedBoard *board) {
    for (int i = 0; i < MEASURE_COUNT; i++) {
        if (as_real(side[i]) != board->unfairness[i]) return false;
        if (as_integer(side[RANKS + i]) != board->rank[i]) return false;
    }
    return as_real(side[ROLLS]) == board->expected_rolls;
}

static bool has_steps(const Cell *row, const uint8_t steps[HALF]) {
    char label[] = "board_00_00_00_00_00_00", *digits = label + strlen("board_");
    int total = -steps[HALF - 1];
    for (int i = 0; i < HALF; i++, digits += 3) {
        digits[0] = (char)('0' + steps[i] / 10);
        digits[1] = (char)('0' + steps[i] % 10);
        total += 2 * steps[i];
    }
    return same_text(as_text(row[LABEL]), label) && as_integer(row[TOTAL]) == total;
}

void verify_comparison(Cursor *rows, ScratchBy scratch_by, const RatedBoard *none,
                       const RatedBoard *four, size_t count, Check *check) {
    const char *way = scratch_by_name(scratch_by);
    for (size_t i = 0; i < count; i++) {
        const Cell *row = cursor_next(rows);
        if (!row) {
            check_fail(check, "rows are missing");
            return;
        }
        CHECK(check,
              has_steps(row, four[i].steps) && same_text(as_text(row[SCRATCH_BY]), way) &&
                  has_rating(row + NONE, &none[i]) && has_rating(row + FOUR, &four[i]),
              "%s is wrong or out of place", as_text(row[LABEL]));
    }
}
