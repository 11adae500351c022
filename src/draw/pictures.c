/* The list of pictures, and plain `draw LABEL...`. A label says by itself what kind of thing it is,
 * and nearly always all about it. */
#include "ludex/draw/pictures.h"

#include "ludex/catalog/open.h"
#include "ludex/query/look_up.h"

/* NULL if the picture does not list its prefix. */
static Drawing *drawing_in(const Picture *picture, const char *label) {
    for (const LabelDrawing *kind = picture->labels; kind && kind->prefix; kind++)
        if (starts_with_any_case(label, kind->prefix)) return kind->draw;
    return NULL;
}

static Drawing *drawing_for(const char *label) {
    Drawing *draw = NULL;
    for (size_t i = 0; !draw && i < PICTURE_COUNT; i++) draw = drawing_in(pictures[i], label);
    return draw;
}

bool label_has_picture(const char *label) { return drawing_for(label) != NULL; }

/* The catalog is asked first, since it can suggest the nearest right label. Returns false. */
static bool refuse_label(Catalog *catalog, const char *label, Error *error) {
    if (!catalog->db && !catalog_open(catalog, ACCESS_READ, error)) return false;
    AUTO(dossier_free) Dossier dossier = {0};
    if (!catalog_look_up(catalog, label, &dossier, error)) return false;
    return FAIL(error, "%.80s has no picture", label);
}

static bool draw_label(const ToolCall *call, const char *label, Canvas *canvas, Error *error) {
    Drawing *draw = drawing_for(label);
    if (!draw) return refuse_label(catalog_of(call), label, error);
    const char *edge = option_text(call->arguments, &edge_option);
    if (edge && !drawing_in(&dice_picture, label))
        return FAIL(error, "--edge is for dice, and %.80s is none", label);
    AUTO(arguments_free) Arguments arguments = {0};
    if (edge && !arguments_set(&arguments, &edge_option, span_of(edge), error)) return false;
    ToolCall inner = *call;
    inner.arguments = &arguments;
    return arguments_add_word(&arguments, span_of(label), error) && draw(&inner, canvas, error);
}

/* Its preview, over its label. */
static bool draw_tile(const ToolCall *call, const char *label, Canvas *canvas, Point corner,
                      Point cell, Error *error) {
    const double caption = 5, caption_rise = 3.5, border = 1.5;
    AUTO(canvas_close)
    Canvas small = {
        .output = canvas->output, .format = PICTURE_PNG, .paper = canvas->paper, .preview = 1};
    const bool muted = call->context->muted;
    call->context->muted = true; /* the notes are for someone who will cut one out */
    const bool drawn = draw_label(call, label, &small, error);
    call->context->muted = muted;
    if (!drawn) return false;
    const Point box = moved(cell, -2 * border, -caption - border);
    const Lettering lettering = {.height = small_text, .align = CENTRED, .widest = cell.x - border};
    canvas_paste(canvas, &small, moved(corner, border, border), box);
    draw_text(canvas, moved(corner, cell.x / 2, cell.y - caption_rise), lettering, "%s", label);
    return true;
}

static bool draw_contact_sheet(const ToolCall *call, Canvas *canvas, Error *error) {
    const size_t count = call->arguments->word_count;
    const bool few = count <= 12;
    const int columns = few ? 3 : 5, rows = few ? 4 : 6;
    const Point room = within_margins(canvas->paper), cell = {room.x / columns, room.y / rows};
    Tiling tiling;
    if (!tiling_of(canvas, cell, &tiling, error)) return false;
    if (!tiling_check_room(canvas, &tiling, count, error)) return false;
    for (size_t i = 0; !canvas->failed && i < count; i++) {
        const Point corner = tiling_place(canvas, &tiling, (int)i);
        if (!draw_tile(call, call->arguments->words[i], canvas, corner, cell, error)) return false;
        canvas_set_part(canvas, (int64_t)i + 1, (int64_t)count, "labels");
        if (!context_continue(call->context, error)) return false;
    }
    return true;
}

static bool draw_labels(ToolCall *call, Canvas *canvas, Error *error) {
    enum { MOST_IN_FULL = 4 };
    if (call->arguments->word_count > MOST_IN_FULL && !option_given(call->arguments, &edge_option))
        return draw_contact_sheet(call, canvas, error);
    /* Each has at least a page, of a size that is not yet known. */
    if (!canvas_check_room(canvas, call->arguments->word_count, (Point){0, 0}, error)) return false;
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
              .details = "Up to four labels are each drawn in full, to cut out or to solve; more "
                         "go on a contact sheet. With --edge, any number of dice get a page each.",
              .example = EXAMPLE("draw", WORD("die_d6_line_001101"), WORD("cube_001231"),
                                 FLAG("o", "two.png")),
              .options = OPTIONS(&edge_option)},
    .draw = draw_labels,
};

const Picture *const pictures[] = {&label_picture, &deck_picture, &board_picture,  &odds_picture,
                                   &cubes_picture, &dice_picture, &sudoku_picture, &plot_picture};
