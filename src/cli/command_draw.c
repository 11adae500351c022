/* `ludex draw` becomes ludex-draw, so that nothing else pays for loading the drawing libraries. */
#include "ludex/cli/command.h"
#include "ludex/cli/hand_over.h"

static bool run_draw(Call *call, Error *error) {
    return hand_over(call, "ludex-draw",
                     "libcairo2-dev, libpango1.0-dev, libgdk-pixbuf-2.0-dev, librsvg2-dev, "
                     "pkg-config and fonts-symbola",
                     error);
}

const Command draw_command = {
    .usage = {.name = "draw",
              .words = "KIND|LABEL...",
              .most_words = SIZE_MAX,
              .summary = "Draw cards, boards, cubes, dice, sudoku and plots, as PDF, SVG or PNG.",
              .example = "ludex draw deck --per-card 6 -o cards.pdf"},
    .hands_over = true,
    .run = run_draw,
};
