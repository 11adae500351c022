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

static size_t longest_part(Span words) {
    size_t longest = 0;
    for (Span word; span_next(&words, " -", &word);) {
        const size_t width = text_width(word);
        if (width > longest) longest = width;
    }
    return longest;
}

/* The word for a symbol in its first or second form; NULL if that is a picture. */
static const char *word_for(const Printing *job, int symbol, bool second) {
    const Pile *pile = &job->pile;
    if (job->paired && second)
        return job->images ? NULL : lexicon_word(&pile->translations, symbol).start;
    if (!job->words || (job->images && !job->paired)) return NULL;
    return lexicon_word(&pile->names, symbol).start;
}

/* A long word cannot be broken over lines, so it takes a larger disc from a shorter one. */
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
    const double angle = job->upright ? 0 : spot.angle;
    cairo_rotate(pen, angle);
    /* Two words that lie level with each other need a space between them. */
    const double word_radius = spot.radius * (angle == 0 ? 0.9 : 1);
    if (word && draw_text_within(job->canvas, word_radius, color, word) < LEAST_FONT)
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
        lengths[i] = word ? longest_part(span_of(word)) : 0;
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
    canvas_new_page(job->canvas, paper);
    for (int i = 0; i < sheet->count && first + i < job->pile.cards; i++) {
        const Point at = sheet->centres[i],
                    centre = {paper.x / 2 + (backs ? -at.x : at.x), paper.y / 2 + at.y};
        if (backs) draw_back(job, first + i, centre);
        else if (!draw_front(job, first + i, centre, error)) return false;
    }
    return true;
}

bool draw_cards(Context *context, Printing *job, Error *error) {
    const Canvas *canvas = job->canvas;
    const double across = job->size + 2 * job->bleed + CARD_GAP;
    const CardSheet sheet = sheet_of_cards(job->shape, across, within_margins(canvas->paper));
    if (sheet.count == 0)
        return FAIL(error, "a card of %.0fmm does not fit the paper; ask for a smaller size",
                    job->size + 2 * job->bleed);
    const int pages = (job->pile.cards + sheet.count - 1) / sheet.count * (job->backs ? 2 : 1);
    /* Of a preview, only the first pages are drawn. */
    if (!canvas->preview && !canvas_check_room(canvas, (size_t)pages, canvas->paper, error))
        return false;
    job->turned = sheet.turned;
    if (job->paired && !(job->forms = pile_split_forms(&job->pile, error))) return false;
    for (int first = 0; !canvas->failed && first < job->pile.cards; first += sheet.count) {
        if (canvas->preview && canvas->page_count >= canvas->preview) break;
        if (!draw_page(job, &sheet, first, false, error)) return false;
        if (job->backs && !draw_page(job, &sheet, first, true, error)) return false;
        if (!context_progress(context, "drawing cards", (double)first / job->pile.cards, error))
            return false;
    }
    return true;
}

bool draw_key(Printing *job, Error *error) {
    const double side = 23.5, radius = 0.45 * side;
    const int forms = job->paired ? 2 : 1;
    Tiling tiling;
    if (!tiling_of(job->canvas, (Point){forms * side, side}, &tiling, error)) return false;
    for (int symbol = 0, shown = 0; symbol < job->pile.symbols; symbol++) {
        if (pile_uses(&job->pile, symbol) == 0) continue;
        const Point corner = tiling_place(job->canvas, &tiling, shown++);
        cairo_rectangle(job->canvas->pen, corner.x, corner.y, tiling.cell.x, side);
        stroke_with(job->canvas->pen, PALE, 0.3);
        for (int form = 0; form < forms; form++) {
            const Spot spot = {moved(corner, (form + 0.5) * side, side / 2), radius, 0};
            if (!draw_symbol(job, symbol, form, spot, error)) return false;
        }
    }
    return true;
}
