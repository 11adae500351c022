/* The horses' chances on several boards, as bars. */
#include "ludex/draw/pictures.h"

#include "ludex/base/number.h"
#include "ludex/draw/chart.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/race.h"

enum { MOST_BOARDS = 8 };

typedef struct {
    Dice dice;   /* the same for all */
    int runners; /* likewise: the horses that are not named as out */
    Odds odds[MOST_BOARDS];
    Buffer names[MOST_BOARDS];
    Legend legend; /* which counts the boards */
    double highest;
} Boards;

static void boards_free(Boards *boards) {
    for (int i = 0; i < MOST_BOARDS; i++) buffer_free(&boards->names[i]);
}

static bool add_board(ToolCall *call, const Entry *entry, void *state, Error *error) {
    (void)call;
    Boards *boards = state;
    const Rules *rules = &entry->rules;
    const Dice *dice = &rules->dice;
    const int nth = boards->legend.count;
    if (nth == MOST_BOARDS) return FAIL(error, "a chart takes at most %d boards", MOST_BOARDS);
    if (nth == 0) boards->dice = *dice;
    if (boards->dice.count != dice->count || boards->dice.sides != dice->sides)
        return FAIL(error, "the boards of one chart must be for the same dice");
    boards->runners = dice->horses - __builtin_popcount(rules->out);
    if (!board_odds(rules, &entry->board, &boards->odds[nth], error)) return false;
    for (int lane = 0; lane < dice->horses; lane++)
        boards->highest = fmax(boards->highest, 100 * boards->odds[nth].win[lane]);
    Buffer *name = &boards->names[nth];
    entry_describe(entry, name);
    boards->legend.names[boards->legend.count++] = buffer_text(name);
    return buffer_check(name, error);
}

static bool draw_odds(ToolCall *call, Canvas *canvas, Error *error) {
    AUTO(boards_free) Boards boards = {0};
    if (!entries_visit(call, add_board, &boards, error)) return false;
    AUTO(lexicon_free) Lexicon horses = {0};
    for (int lane = 0; lane < boards.dice.horses; lane++)
        if (lexicon_add(&horses, span_of(with_commas(boards.dice.count + lane).text), error) < 0)
            return false;
    const double fair = 100.0 / boards.runners, dash_and_gap[] = {2, 1.2};
    char title[80];
    snprintf(title, sizeof title, "Each horse's chance; the dashed line is fair, %.1f%%", fair);
    const Chart chart = {.title = title,
                         .x_title = "horse",
                         .y_title = "chance of winning",
                         .y_unit = "%",
                         .up = scale_for(0, boards.highest, USUAL_STEPS, false),
                         .categories = &horses,
                         .legend = boards.legend};
    draw_chart(canvas, &chart);
    for (int i = 0; i < boards.legend.count; i++)
        for (int lane = 0; lane < horses.count; lane++)
            draw_bar(canvas->pen, &chart, lane, i, 100 * boards.odds[i].win[lane]);
    cairo_set_dash(canvas->pen, dash_and_gap, 2, 0);
    add_line(canvas->pen, chart_place(&chart, (Point){0, fair}),
             chart_place(&chart, (Point){horses.count, fair}));
    stroke_with(canvas->pen, INK, 0.4);
    return true;
}

const Picture odds_picture = {
    .usage = {.name = "draw odds",
              .words = "BOARD...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Each horse's chance on up to eight boards, beside the fair line.",
              .example = EXAMPLE("draw odds", WORD("3,6,8,11,14,17"), WORD("4,6,8,10,12,13"),
                                 FLAG("o", "odds.png")),
              .options = OPTIONS(RULE_OPTIONS, &holes_option, &scratched_option)},
    .draw = draw_odds,
};
