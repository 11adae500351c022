/* The tools for someone who is making a board: its stakes and its holes. */
#include "ludex/horse/family.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/horse/race.h"
#include "ludex/horse/template.h"

static const Column stakes_columns[] = {
    {"horse", CELL_INTEGER, "The total that moves it"},
    {"win", CELL_REAL, "The chance that it wins"},
    {"fee", CELL_REAL, "The chips that one of its cards pays for being scratched, on average"},
    {"payout", CELL_REAL, "The chips that the card takes from the pot, on average"},
    {"worth", CELL_REAL, "payout less fee"},
    {"expected_pot", CELL_REAL, "The mean size of the whole pot; the same on every row"},
};

static const Option repeats_option = {.name = "repeats-pay",
                                      .help = "while the scratches are being rolled, whoever rolls "
                                              "a horse that is already out pays its fee"};

static bool run_stakes(ToolCall *call, Error *error) {
    Entry entry;
    double fees[MAX_HORSES];
    Stakes stakes;
    if (!entry_single(call, &entry, error)) return false;
    if (!fees_read(call->arguments, &entry.rules, fees, error)) return false;
    const bool by_dice = entry.rules.scratch_by == SCRATCH_BY_DICE,
               repeats_pay = by_dice && option_given(call->arguments, &repeats_option);
    if (!by_dice) tool_note_unused(call, &repeats_option, "--scratch-by dice");
    if (!board_stakes(&entry.rules, &entry.board, fees, repeats_pay, &stakes, error)) return false;
    for (int lane = 0; lane < entry.rules.dice.horses; lane++)
        if (!SINK_ROW(call->rows, error, cell_integer(entry.rules.dice.count + lane),
                      cell_real(stakes.win[lane]), cell_real(stakes.fee[lane]),
                      cell_real(stakes.payout[lane]),
                      cell_real(stakes.payout[lane] - stakes.fee[lane]), cell_real(stakes.pot)))
            return false;
    return true;
}

const Tool horse_stakes_tool = {
    .usage = {.name = "horse stakes",
              .words = "BOARD",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Give what a card of each horse is worth, in chips.",
              .details = "Each of the four cards of a scratched horse pays its fee into the pot, "
                         "and so does whoever rolls that horse during the race. The four cards of "
                         "the winner share the pot. Fees paid on rolls are charged to no card, "
                         "which is why cards seem to gain.\n" BOARD_DETAILS,
              .example = EXAMPLE("horse stakes", WORD("4,6,8,10,12,13"), FLAG("fees", "1,2,3,4")),
              .options = OPTIONS(&fees_option, RULE_OPTIONS, &holes_option, &repeats_option)},
    TOOL_COLUMNS(stakes_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_stakes,
};

static const Column holes_columns[] = {
    {"horse", CELL_INTEGER, "Whose lane it is in"},
    {"kind", CELL_TEXT, "scratch, start, track or finish"},
    {"step", CELL_INTEGER,
     "The steps from the start; for a scratch hole, which scratch it is for, from 1"},
    {"x_mm", CELL_REAL, "Its centre, from the end of the board where the race starts"},
    {"y_mm", CELL_REAL, "And from the long edge beside the first horse"},
    {"x_in", CELL_REAL, "x_mm in inches"},
    {"y_in", CELL_REAL, "y_mm in inches"},
};

static bool run_holes(ToolCall *call, Error *error) {
    Entry entry;
    AUTO(free_pointer) Template *plan = allocate(1, sizeof(Template), error);
    if (!plan || !entry_single(call, &entry, error)) return false;
    if (!template_plan(call, &entry, plan, error)) return false;
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        if (!SINK_ROW(call->rows, error, cell_integer(hole->horse),
                      cell_text(hole_names[hole->kind]), cell_integer(hole->step),
                      cell_real(hole->at.x), cell_real(hole->at.y),
                      cell_real(hole->at.x / MM_PER_INCH), cell_real(hole->at.y / MM_PER_INCH)))
            return false;
    return true;
}

const Tool horse_holes_tool = {
    .usage = {.name = "horse holes",
              .words = "BOARD",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Give the place of every hole of a board, for a CNC program.",
              .details = "They are the holes that 'ludex draw board' draws with the same "
                         "flags.\n" BOARD_DETAILS,
              .example = EXAMPLE("horse holes", WORD("4,6,8,10,12,13"), FLAG("length", "24in"),
                                 FLAG("width", "11in"), FLAG("drill", "1/4in")),
              .options = OPTIONS(SIZE_OPTIONS, RULE_OPTIONS, &holes_option)},
    TOOL_COLUMNS_AND_EXTRAS(holes_columns, 2),
    .sql_words = 1,
    .reads_files = true,
    .run = run_holes,
};
