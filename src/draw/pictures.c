/* The list of pictures, and plain `draw LABEL...`. A label says by itself what kind of thing it is,
 * and nearly always all about it. */
#include "ludex/draw/pictures.h"

#include "ludex/catalog/open.h"
#include "ludex/draw/board.h"
#include "ludex/draw/cubes.h"
#include "ludex/draw/deck.h"
#include "ludex/draw/dice.h"
#include "ludex/draw/odds.h"
#include "ludex/draw/plot.h"
#include "ludex/draw/sudoku.h"
#include "ludex/query/look_up.h"

/* NULL if no picture lists its prefix. */
static Drawing *drawing_for(const char *label) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        for (const LabelDrawing *kind = pictures[i]->labels; kind && kind->prefix; kind++)
            if (starts_with_any_case(label, kind->prefix)) return kind->draw;
    return NULL;
}

bool label_has_picture(const char *label) { return drawing_for(label) != NULL; }

/* The catalog is asked first, since it can suggest the nearest right label. Returns false. */
static bool refuse_label(Catalog *catalog, const char *label, Error *error) {
    if (!catalog->db && !catalog_open(catalog, ACCESS_READ, error)) return false;
    Dossier dossier = {0};
    if (catalog_look_up(catalog, label, &dossier, error))
        error_set(error, "%.80s has no picture", label);
    dossier_free(&dossier);
    return false;
}

static bool draw_label(const ToolCall *call, const char *label, Canvas *canvas, Error *error) {
    Drawing *draw = drawing_for(label);
    if (!draw) return refuse_label(catalog_of(call), label, error);
    Arguments arguments = {0};
    ToolCall inner = *call;
    inner.arguments = &arguments;
    const bool ok =
        arguments_add_word(&arguments, span_of(label), error) && draw(&inner, canvas, error);
    arguments_free(&arguments);
    return ok;
}

static bool draw_labels(ToolCall *call, Canvas *canvas, Error *error) {
    canvas->alone = call->arguments->word_count == 1;
    for (size_t i = 0; i < call->arguments->word_count; i++)
        if (!draw_label(call, call->arguments->words[i], canvas, error)) return false;
    return true;
}

static const Picture label_picture = {
    .usage = {.name = "draw",
              .words = "LABEL...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Any object of the catalog, in its natural form.",
              .example = "ludex draw die_d6_line_001101 cube_001231 -o two.png"},
    .draw = draw_labels,
};

const Picture *const pictures[] = {&label_picture, &deck_picture, &board_picture,  &odds_picture,
                                   &cubes_picture, &dice_picture, &sudoku_picture, &plot_picture};
