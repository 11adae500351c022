/* A label says by itself what kind of thing it is, and nearly always all about it. */
#include "ludex/catalog/open.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/look_up.h"

static bool draw_as(const Picture *picture, const ToolCall *call, const char *label, Canvas *canvas,
                    Error *error) {
    Arguments arguments = {0};
    ToolCall inner = *call;
    inner.arguments = &arguments;
    const bool ok = arguments_add_word(&arguments, span_of(label), error) &&
                    arguments_set(&arguments, &solution_option, span_of(""), error) &&
                    picture->draw(&inner, canvas, error);
    call->context->answer_is_no = false; /* a label asks no question */
    arguments_free(&arguments);
    return ok;
}

static bool draw_label(ToolCall *call, const char *label, Canvas *canvas, Error *error) {
    if (starts_with_any_case(label, "die_")) return draw_die_label(canvas, label, error);
    if (starts_with_any_case(label, "rot_")) return draw_rotation_label(canvas, label, error);
    if (starts_with_any_case(label, "cube_")) return draw_cube_label(canvas, label, error);
    if (starts_with_any_case(label, "asm_"))
        return draw_as(&cubes_picture, call, label, canvas, error);
    if (starts_with_any_case(label, "deck_"))
        return draw_as(&deck_picture, call, label, canvas, error);
    if (starts_with_any_case(label, "board_"))
        return draw_as(&board_picture, call, label, canvas, error);
    if (starts_with_any_case(label, "sudoku_"))
        return draw_as(&sudoku_picture, call, label, canvas, error);
    Dossier dossier = {0}; /* the catalog knows the nearest right one */
    if ((catalog_of(call)->db || catalog_open(catalog_of(call), ACCESS_READ, error)) &&
        catalog_look_up(catalog_of(call), label, &dossier, error))
        error_set(error, "%.80s has no picture", label);
    dossier_free(&dossier);
    return false;
}

static bool draw_labels(ToolCall *call, Canvas *canvas, Error *error) {
    canvas->alone = call->arguments->word_count == 1;
    for (size_t i = 0; i < call->arguments->word_count; i++)
        if (!draw_label(call, call->arguments->words[i], canvas, error)) return false;
    return true;
}

const Picture label_picture = {
    .usage = {.name = "draw",
              .words = "LABEL...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Any object of the catalog, in its natural form.",
              .example = "ludex draw die_d6_line_001101 cube_001231 -o two.png"},
    .draw = draw_labels,
};
