#include "ludex/draw/odds.h"

#include "ludex/base/number.h"
#include "ludex/draw/chart.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/race.h"

enum { MOST_BOARDS = 8 };

typedef struct {
    Entry entries[MOST_BOARDS];
    Odds odds[MOST_BOARDS];
    int count;
    double highest;
} Boards;

static bool add_board(ToolCall *call, const Entry *entry, void *state, Error *error) {
    (void)call;
    Boards *boards = state;
    const Dice *first = &boards->entries[0].rules.dice, *dice = &entry->rules.dice;
    if (boards->count == MOST_BOARDS)
        return FAIL(error, "a chart takes at most %d boards", MOST_BOARDS);
    if (boards->count > 0 && (first->count != dice->count || first->sides != dice->sides))
        return FAIL(error, "the boards of one chart must be for the same dice");
    if (!board_odds(&entry->rules, &entry->board, &boards->odds[boards->count], error))
        return false;
    for (int lane = 0; lane < dice->horses; lane++)
        boards->highest = fmax(boards->highest, 100 * boards->odds[boards->count].win[lane]);
    boards->entries[boards->count++] = *entry;
    return true;
}

static void name_board(const Entry *entry, Buffer *name) {
    const Rules *rules = &entry->rules;
    board_label(&rules->dice, &entry->board, name);
    buffer_printf(name, ", %d scratched%s", rules->scratches + __builtin_popcount(rules->out),
                  rules->scratches > 0 && rules->scratch_by == SCRATCH_BY_CARDS ? " by cards" : "");
}

static void draw_boards(Canvas *canvas, const Boards *boards, const Lexicon *horses,
                        const Legend *legend) {
    const double fair = 100.0 / horses->count;
    char title[80];
    snprintf(title, sizeof title, "Each horse's chance; the dashed line is fair, %.1f%%", fair);
    const Chart chart = {.title = title,
                         .x_title = "horse",
                         .y_title = "chance of winning",
                         .y_unit = "%",
                         .up = scale_for(0, boards->highest, 6),
                         .categories = horses,
                         .legend = *legend};
    draw_chart(canvas, &chart);
    for (int i = 0; i < boards->count; i++)
        for (int lane = 0; lane < horses->count; lane++)
            draw_bar(canvas->pen, &chart, lane, i, 100 * boards->odds[i].win[lane]);
    cairo_set_dash(canvas->pen, (const double[]){2, 1.2}, 2, 0);
    add_line(canvas->pen, chart_place(&chart, (Point){0, fair}),
             chart_place(&chart, (Point){horses->count, fair}));
    stroke_with(canvas->pen, INK, 0.4);
}

static bool draw_odds(ToolCall *call, Canvas *canvas, Error *error) {
    Boards boards = {0};
    bool ok = entries_visit(call, add_board, &boards, error);
    const Dice *dice = &boards.entries[0].rules.dice;
    Lexicon horses = {0};
    for (int lane = 0; ok && lane < dice->horses; lane++)
        ok = lexicon_add(&horses, span_of(with_commas(dice->count + lane).text), error) >= 0;
    Buffer names[MOST_BOARDS] = {{0}};
    Legend legend = {.count = boards.count};
    for (int i = 0; ok && i < boards.count; i++) {
        name_board(&boards.entries[i], &names[i]);
        legend.names[i] = buffer_text(&names[i]);
        ok = buffer_check(&names[i], error);
    }
    if (ok) draw_boards(canvas, &boards, &horses, &legend);
    for (int i = 0; i < boards.count; i++) buffer_free(&names[i]);
    lexicon_free(&horses);
    return ok;
}

const Picture odds_picture = {
    .usage = {.name = "draw odds",
              .words = "BOARD...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Each horse's chance on up to eight boards, beside the fair line.",
              .example = "ludex draw odds 3,6,8,11,14,17 4,6,8,10,12,13 -o odds.png",
              .options = OPTIONS(RULE_OPTIONS, &holes_option, &scratched_option)},
    .draw = draw_odds,
    .illustrates =
        ILLUSTRATIONS({.tool = "horse odds"}, {.tool = "horse exact"}, {.tool = "horse rate"}),
};
