/* `ludex dice ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/memory.h"
#include "ludex/dice/burnside.h"
#include "ludex/dice/classes.h"
#include "ludex/dice/family.h"
#include "ludex/dice/marks_file.h"
#include "ludex/dice/options.h"
#include "ludex/rows/big.h"

#include <stdio.h>

static const Column count_columns[] = {
    {"solid", CELL_TEXT, "The solid"},
    {"style", CELL_TEXT, "The style of its marks; NULL for colours"},
    {"colors", CELL_INTEGER, "The number of colours; NULL for marks"},
    {"classes", CELL_NULL, "How many different dice there are, up to rotation; text past 64 bits"},
    {"mirror_classes", CELL_NULL, "How many when a die and its mirror image count as one"},
};

static bool run_count(ToolCall *call, Error *error) {
    Painting painting;
    if (!painting_of_flags(call->arguments, &painting, error)) return false;
    mpz_t classes, joined;
    mpz_inits(classes, joined, NULL);
    burnside_classes(painting, false, classes);
    burnside_classes(painting, true, joined);
    AUTO(buffer_free) Buffer first = {0}, second = {0};
    const Cell apart = cell_big(classes, &first), together = cell_big(joined, &second);
    mpz_clears(classes, joined, NULL);
    if (!buffer_check(&first, error) || !buffer_check(&second, error)) return false;
    return SINK_ROW(call->rows, error, cell_text(painting.die.solid->name),
                    cell_text(painting.colors ? NULL : style_name(painting.die.style)),
                    painting.colors ? cell_integer(painting.colors) : cell_null(), apart, together);
}

static const Tool count_tool = {
    .usage = {.name = "dice count",
              .words = "",
              .summary = "Count the different dice exactly, by Burnside's lemma.",
              .example = EXAMPLE("dice count", FLAG("solid", "d6"), FLAG("colors", "4"),
                                 SWITCH("exactly")),
              .options = OPTIONS(PAINTING_OPTIONS)},
    TOOL_COLUMNS(count_columns),
    .column_options = OPTIONS(&solid_option, &style_option, &colors_option),
    .run = run_count,
};

static const Column working_columns[] = {
    {"rotation", CELL_TEXT, "The kind of rotation"},
    {"rotations", CELL_INTEGER, "How many are of this kind"},
    {"cycles", CELL_TEXT, "How one of them moves the faces"},
    {"fixed", CELL_NULL, "How many markings each leaves looking the same; text past 64 bits"},
    {"product", CELL_NULL, "rotations times fixed"},
};

static void clear_number(mpz_t *number) { mpz_clear(*number); }

static bool run_working(ToolCall *call, Error *error) {
    Painting painting;
    if (!painting_of_flags(call->arguments, &painting, error)) return false;
    const Solid *solid = painting.die.solid;
    AUTO(clear_number) mpz_t fixed, product, sum, classes;
    mpz_inits(fixed, product, sum, classes, NULL);
    AUTO(buffer_free) Buffer cycles = {0}, first = {0}, second = {0};
    for (const RotationKind *kind = solid->kinds; kind < solid->kinds + solid->kind_count; kind++) {
        burnside_fixed(painting, &solid->rotations[kind->example], fixed);
        mpz_mul_ui(product, fixed, (unsigned long)kind->rotations);
        mpz_add(sum, sum, product);
        cycles.length = 0;
        symmetry_cycles(solid, &solid->rotations[kind->example], &cycles);
        if (!SINK_ROW(call->rows, error, cell_text(kind->name), cell_integer(kind->rotations),
                      cell_buffer(&cycles), cell_big(fixed, &first), cell_big(product, &second)))
            return false;
    }
    mpz_divexact_ui(classes, sum, (unsigned long)solid->order);
    cell_big(sum, &first);
    cell_big(classes, &second);
    context_note(call->context,
                 "the products add up to %s, and divided by the %d rotations that is %s",
                 buffer_text(&first), solid->order, buffer_text(&second));
    return buffer_check(&cycles, error) && buffer_check(&first, error) &&
           buffer_check(&second, error);
}

static const Tool working_tool = {
    .usage = {.name = "dice working",
              .words = "",
              .summary = "Show the table of rotations behind that count.",
              .example = EXAMPLE("dice working", FLAG("solid", "d6"), FLAG("style", "line")),
              .options = OPTIONS(PAINTING_OPTIONS)},
    TOOL_COLUMNS(working_columns),
    .run = run_working,
};

#define CORNER_SPREAD_COLUMN                                                                       \
    {                                                                                              \
        "corner_spread", CELL_INTEGER,                                                             \
            "The greatest sum of the numbers at a corner, less the least; NULL on a d10"           \
    }

static const Column identify_columns[] = {
    MARKING_COLUMNS,
    {"handedness", CELL_TEXT,
     "For a numbered d6: right if 1, 2 and 3 run anticlockwise round their corner, left if "
     "clockwise"},
    CORNER_SPREAD_COLUMN,
};

/* A die's figures mean little without the best that its solid allows. */
static void note_best_balance(Context *context, Die die) {
    if (!die_is_numbered(die) || die.solid->opposite[0] == NO_FACE) return;
    const Die standard = {die.solid, STYLE_STANDARD};
    DieDesign balanced, even;
    dice_design(standard, BALANCE_IMBALANCE, 1, &balanced);
    char spread[64] = "";
    if (die.solid->regular && dice_design(standard, BALANCE_CORNERS, 1, &even))
        snprintf(spread, sizeof spread, ", and the least corner_spread %d", even.corner_spread);
    context_note(context,
                 "lower is better balanced: of a standard %s, the least imbalance is %.3g%s",
                 die.solid->name, balanced.imbalance, spread);
}

static bool run_identify(ToolCall *call, Error *error) {
    AUTO(buffer_free) Buffer text = {0};
    if (!marks_gather(call, &text, error)) return false;
    const char *typed = span_trim(buffer_span(&text)).start;
    Die die;
    Marking marking;
    if (starts_with_any_case(typed, "die_")) {
        if (!die_label_parse(typed, &die, &marking, error)) return false;
    } else {
        if (!die_of_flags(call->arguments, &die, error)) return false;
        if (!marking_parse(die, typed, &marking, error)) return false;
    }
    if (!call->from_sql) note_best_balance(call->context, die);
    return marking_row(die, &marking, call->rows, error);
}

static const Tool identify_tool = {
    .usage =
        {.name = "dice identify",
         .words = "MARKS",
         .least_words = 1,
         .most_words = SIZE_MAX,
         .summary = "Give the label and properties of a die as you hold it.",
         .details =
             "MARKS has a mark for each face, or is a label or a file. A d6 runs bottom, front, "
             "top, back, left, right. The diagram of 'ludex draw dice --solid d20 --diagram' "
             "numbers the faces, edges and corners of any solid.\n"
             "An arrow is its edge and a dot its corner. A line is 0 if it runs to edge 0, a "
             "diagonal if it runs to corner 0, and otherwise 1. Pips are ten times the number, "
             "plus that digit for the diagonal of a 2 or 3 and for the two rows of a 6.",
         .example = EXAMPLE("dice identify", FLAG("solid", "d6"), FLAG("style", "standard"),
                            WORD("6,2,1,5,4,3")),
         .options = OPTIONS(&solid_option, &style_option)},
    TOOL_COLUMNS_AND_EXTRAS(identify_columns, 1),
    .column_options = OPTIONS(&solid_option, &style_option),
    .sql_words = 1,
    .reads_files = true,
    .run = run_identify,
};

static const Option by_option = {.name = "by",
                                 .label = "Measure",
                                 .kind = OPTION_CHOICE,
                                 .value = BALANCE_NAMES,
                                 .preset = "imbalance",
                                 .help = "what to make least: how far the high numbers gather on "
                                         "one side, or how much the sums at the corners differ"};
static const Option top_option = {.name = "top",
                                  .label = "How many",
                                  .kind = OPTION_INTEGER,
                                  .value = "N",
                                  .preset = "10",
                                  .least = 1,
                                  .most = 1000,
                                  .help = "how many dice to give"};

static const Column design_columns[] = {
    {"label", CELL_TEXT, "The die's label"},
    {"marks", CELL_TEXT, "The number on each face, as a JSON array"},
    {"imbalance", CELL_REAL, "How far the high numbers gather on one side; lower is better"},
    CORNER_SPREAD_COLUMN,
};

static bool run_design(ToolCall *call, Error *error) {
    const Arguments *arguments = call->arguments;
    const Balance by = (Balance)option_choice(arguments, &by_option);
    const int wanted = (int)option_integer(arguments, &top_option);
    Die die;
    if (!die_init(&die, (SolidName)option_choice(arguments, &solid_option), STYLE_STANDARD, error))
        return false;
    if (by == BALANCE_CORNERS && !die.solid->regular)
        return FAIL(
            error,
            "a %s has corners of two kinds, so their sums do not compare; use --by imbalance",
            die.solid->name);
    AUTO(free_pointer) DieDesign *best = allocate((size_t)wanted, sizeof(DieDesign), error);
    if (!best) return false;
    const int count = dice_design(die, by, wanted, best);
    for (int i = 0; i < count; i++) {
        AUTO(buffer_free) Buffer label = {0}, marks = {0};
        marking_label(die, &best[i].marking, &label);
        marking_format(die, &best[i].marking, &marks);
        if (!buffer_check(&label, error) || !buffer_check(&marks, error)) return false;
        if (!SINK_ROW(call->rows, error, cell_buffer(&label), cell_buffer(&marks),
                      cell_real(best[i].imbalance),
                      die.solid->regular ? cell_integer(best[i].corner_spread) : cell_null()))
            return false;
    }
    return true;
}

static const Tool design_tool = {
    .usage = {.name = "dice design",
              .words = "",
              .summary = "Find the best-balanced ways to number a die.",
              .details =
                  "They are the true best of all standard dice, in which opposite faces have the "
                  "same sum. Mirror images are two dice.",
              .example = EXAMPLE("dice design", FLAG("solid", "d12"), FLAG("by", "corners"),
                                 FLAG("top", "4")),
              .options = OPTIONS(&solid_option, &by_option, &top_option)},
    TOOL_COLUMNS(design_columns),
    .run = run_design,
};

const Tool *const dice_tools[] = {&count_tool, &working_tool, &identify_tool, &design_tool, NULL};
