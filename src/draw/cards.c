#include "ludex/draw/cards.h"

#include "ludex/dobble/make.h"

enum { LEAST_SYMBOL = 5 /* mm across */, CARD_GAP = 2 /* mm */ };

/* A card's edge, moved outwards by `beyond`. */
static void add_outline(const Printing *job, Point centre, double beyond) {
    const double radius = job->size / 2 + beyond;
    const int sides = job->shape == SHAPE_HEXAGON ? 6 : 4;
    if (job->shape == SHAPE_CIRCLE) add_circle(job->canvas->pen, centre, radius);
    else add_polygon(job->canvas->pen, centre, sides, job->turned ? M_PI / 2 : 0, radius);
}

/* The word for a symbol in its first or second form; NULL if that is a picture. */
static const char *word_for(const Printing *job, int symbol, bool second) {
    const Pile *pile = &job->pile;
    if (job->paired && second)
        return job->images ? NULL : lexicon_word(&pile->translations, symbol).start;
    if (!job->words || (job->images && !job->paired)) return NULL;
    return lexicon_word(&pile->names, symbol).start;
}

/* A long word or phrase prints small, so it takes a larger disc from a shorter one. */
static void favour_long_words(int count, const size_t *lengths, const Spot *spots, int *order) {
    enum { LONG_WORD = 8 };
    for (int small = 0; small < count; small++)
        for (int large = 0; large < count; large++) {
            const int held = order[small];
            if (lengths[held] < LONG_WORD || spots[large].radius <= spots[small].radius ||
                lengths[order[large]] >= lengths[held])
                continue;
            order[small] = order[large];
            order[large] = held;
        }
}

static bool draw_symbol(Printing *job, int symbol, bool second, Spot spot, Error *error) {
    cairo_t *pen = job->canvas->pen;
    const char *word = word_for(job, symbol, second);
    const Color color = job->black ? INK : series_color(symbol);
    bool ok = true;
    cairo_save(pen);
    cairo_translate(pen, spot.centre.x, spot.centre.y);
    cairo_rotate(pen, job->upright ? 0 : spot.angle);
    if (word && draw_text_within(job->canvas, spot.radius, color, word) < LEAST_FONT)
        job->tiny_word = word;
    if (!word && job->images) image_draw(pen, &job->images[symbol], spot.radius);
    if (!word && !job->images) ok = pictograph_draw(pen, symbol, spot.radius, color, error);
    cairo_restore(pen);
    return ok;
}

static bool draw_front(Printing *job, int card, Point centre, Error *error) {
    cairo_t *pen = job->canvas->pen;
    const double border_share = 0.045, symbols_reach = 0.475; /* of the card's width */
    const double border = job->players ? job->size * border_share : 0;
    const double room = job->size * symbols_reach - border;
    if (job->players) {
        add_outline(job, centre, job->bleed);
        fill_with(pen, series_color(card % job->players));
        add_outline(job, centre, -border);
        fill_with(pen, WHITE);
    }
    add_outline(job, centre, 0);
    stroke_with(pen, GREY, 0.2);
    Spot spots[MAX_PER_CARD];
    int order[MAX_PER_CARD];
    const int count = pile_size(&job->pile, card);
    pack_spots(job->shape, count, &job->random, spots);
    random_order(&job->random, order, count);
    const int *symbols = pile_card(&job->pile, card);
    const bool *second = job->paired ? job->forms + job->pile.card[card].start : NULL;
    size_t lengths[MAX_PER_CARD];
    for (int i = 0; i < count; i++) {
        const char *word = word_for(job, symbols[i], second && second[i]);
        lengths[i] = word ? text_width(span_of(word)) : 0;
    }
    favour_long_words(count, lengths, spots, order);
    for (int i = 0; i < count; i++) {
        const double radius = spots[i].radius * room;
        if (2 * radius < LEAST_SYMBOL)
            return FAIL(error,
                        "%d symbols on a card of %.0fmm would be under %dmm across; give a larger "
                        "--card-size",
                        count, job->size, LEAST_SYMBOL);
        const Point at =
            job->turned ? (Point){spots[i].centre.y, spots[i].centre.x} : spots[i].centre;
        const Spot spot = {moved(centre, at.x * room, at.y * room), radius, spots[i].angle};
        if (!draw_symbol(job, symbols[order[i]], second && second[order[i]], spot, error))
            return false;
    }
    return true;
}

/* A back has no cut line, since it would never line up exactly with that on the front. */
static void draw_back(const Printing *job, int card, Point centre) {
    add_outline(job, centre, job->bleed);
    fill_with(job->canvas->pen, job->players ? series_color(card % job->players) : PURPLE);
    const double ring_step = job->size * 0.13, thinnest_ring = job->size * 0.008;
    for (int ring = 1; ring <= 3; ring++) {
        add_outline(job, centre, -ring_step * ring);
        stroke_with(job->canvas->pen, WHITE, thinnest_ring * ring);
    }
}

/* Backs are mirrored, for a page that is turned on its long edge. */
static bool draw_page(Printing *job, const CardSheet *sheet, int first, bool backs, Error *error) {
    const Point paper = job->canvas->paper;
    const int cards = job->pile.cards, end = MIN(first + sheet->count, cards);
    canvas_new_page(job->canvas, paper);
    canvas_set_part(job->canvas, end, cards, "cards");
    draw_sheet_label(job->canvas, "%s%s%s %d to %d of %d", job->label ? job->label : "",
                     job->label ? ": " : "", backs ? "backs" : "cards", first + 1, end, cards);
    for (int i = 0; first + i < end; i++) {
        const Point at = sheet->centres[i],
                    centre = {paper.x / 2 + (backs ? -at.x : at.x), paper.y / 2 + at.y};
        if (backs) draw_back(job, first + i, centre);
        else if (!draw_front(job, first + i, centre, error)) return false;
    }
    return true;
}

bool draw_cards(Context *context, Printing *job, Error *error) {
    Canvas *canvas = job->canvas;
    const double across = job->size + 2 * job->bleed + CARD_GAP;
    const CardSheet sheet = sheet_of_cards(job->shape, across, within_margins(canvas->paper));
    if (sheet.count == 0)
        return FAIL(error, "a card of %.0fmm does not fit the paper; ask for a smaller size",
                    job->size + 2 * job->bleed);
    const int sides = job->backs ? 2 : 1,
              sheets = (job->pile.cards + sheet.count - 1) / sheet.count;
    /* Of a preview or a PNG, only the first pages are drawn. */
    const int pages = canvas->preview || canvas->format == PICTURE_PNG ? 1 : sheets * sides;
    if (!canvas_check_room(canvas, (size_t)pages, canvas->paper, error)) return false;
    job->turned = sheet.turned;
    if (job->paired && !(job->forms = pile_split_forms(&job->pile, error))) return false;
    for (int first = 0; !canvas->failed && first < job->pile.cards; first += sheet.count) {
        if (canvas_is_full(canvas)) {
            canvas->pages_skipped += (sheets - first / sheet.count) * sides;
            break;
        }
        if (!draw_page(job, &sheet, first, false, error)) return false;
        if (job->backs && !draw_page(job, &sheet, first, true, error)) return false;
        if (!context_progress(context, "drawing cards", (double)first / job->pile.cards, error))
            return false;
    }
    return true;
}

/* For g_free. A picture that no word names goes by the name of its file. */
static char *symbol_name(const Printing *job, int symbol) {
    const char *word = word_for(job, symbol, false);
    if (word) return g_strdup(word);
    if (!job->images) return pictograph_name(symbol);
    const char *file = job->images[symbol].name;
    return g_strndup(file, (size_t)(strrchr(file, '.') - file));
}

/* The widths of the parts of the key's entries, with their gaps; 0 for a part that none has. */
typedef struct {
    double picture, name, translation;
    double height; /* of the font */
    int count;
} KeyPlan;

/* The font is smaller than usual only if an entry would be wider than the page. */
static KeyPlan plan_key(const Printing *job, double width) {
    const double usual_height = 3.8, picture_width = 13, gap = 1.2; /* the gap is in ems */
    KeyPlan plan = {.picture = job->images || !job->words ? picture_width : 0};
    for (int symbol = 0; symbol < job->pile.symbols; symbol++) {
        if (pile_uses(&job->pile, symbol) == 0) continue;
        g_autofree char *name = symbol_name(job, symbol);
        const char *translation = job->paired ? word_for(job, symbol, true) : NULL;
        plan.count++;
        plan.name = fmax(plan.name, text_breadth(job->canvas, 1, name) + gap);
        if (translation)
            plan.translation =
                fmax(plan.translation, text_breadth(job->canvas, 1, translation) + 2 * gap);
    }
    plan.height = fmin(usual_height, (width - plan.picture) / (plan.name + plan.translation));
    plan.name *= plan.height;
    plan.translation *= plan.height;
    return plan;
}

static bool draw_key_entry(Printing *job, const KeyPlan *plan, int symbol, Point left,
                           Error *error) {
    const double radius = 0.42 * plan->picture;
    const Lettering lettering = {.height = plan->height};
    g_autofree char *name = symbol_name(job, symbol);
    const Point name_place = moved(left, plan->picture, 0);
    draw_text(job->canvas, name_place, lettering, "%s", name);
    if (plan->translation > 0)
        draw_text(job->canvas, moved(name_place, plan->name, 0), lettering, "%s",
                  word_for(job, symbol, true));
    if (plan->picture == 0) return true;
    return draw_symbol(job, symbol, true, (Spot){moved(left, radius, 0), radius, 0}, error);
}

bool draw_key(Printing *job, Error *error) {
    const double title_height = 5.5, line_pitch = 8;
    Canvas *canvas = job->canvas;
    const Point room = moved(canvas->paper, -2 * TEXT_MARGIN, -TITLED_TOP - TEXT_MARGIN);
    const KeyPlan plan = plan_key(job, room.x);
    const double pitch = fmax(line_pitch, 0.9 * plan.picture);
    const int columns = MAX(1, (int)(room.x / (plan.picture + plan.name + plan.translation)));
    const int rows = (int)(room.y / pitch);
    g_autofree char *title =
        g_strdup_printf("The %d symbols of %s", plan.count, job->label ? job->label : "this deck");
    for (int symbol = 0, shown = 0; symbol < job->pile.symbols; symbol++) {
        if (pile_uses(&job->pile, symbol) == 0) continue;
        const int place = shown++ % (rows * columns), column = place / rows;
        if (place == 0) start_titled_page(canvas, title_height, title, NULL);
        const Point left = {TEXT_MARGIN + column * room.x / columns,
                            TITLED_TOP + (place % rows + 0.5) * pitch};
        if (!draw_key_entry(job, &plan, symbol, left, error)) return false;
    }
    return true;
}
