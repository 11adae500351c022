#include "ludex/draw/cards.h"

#include "ludex/dobble/make.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/pictographs.h"

#include <stdlib.h>

enum { LEAST_SYMBOL = 5 /* mm across */, CARD_GAP = 2 /* mm */ };

static void add_outline(const Printing *job, Point centre, double beyond) {
    if (job->shape == SHAPE_CIRCLE) add_circle(job->canvas->pen, centre, job->size / 2 + beyond);
    else
        add_polygon(job->canvas->pen, centre, job->shape == SHAPE_HEXAGON ? 6 : 4,
                    job->turned ? M_PI / 2 : 0, job->size / 2 + beyond);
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
    return job->words && (job->paired || !job->images) ? lexicon_word(&pile->names, symbol).start
                                                       : NULL;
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

/* `forms` has a value for each slot of the pile, or is NULL. */
static bool draw_front(Printing *job, const bool *forms, int card, Point centre, Error *error) {
    cairo_t *pen = job->canvas->pen;
    const double border = job->size * (job->players ? 0.045 : 0), room = job->size * 0.475 - border;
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
    const int *symbols = pile_card(&job->pile, card), first = job->pile.card[card].start;
    size_t lengths[MAX_PER_CARD];
    for (int i = 0; i < count; i++) {
        const char *word = word_for(job, symbols[i], forms && forms[first + i]);
        lengths[i] = word ? longest_part(span_of(word)) : 0;
    }
    favour_long_words(count, lengths, spots, order);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const double radius = spots[i].radius * room;
        if (2 * radius < LEAST_SYMBOL)
            return FAIL(error,
                        "%d symbols on a card of %.0fmm would be under %dmm across; give a larger "
                        "--card-size",
                        count, job->size, LEAST_SYMBOL);
        const Point at =
            job->turned ? (Point){spots[i].centre.y, spots[i].centre.x} : spots[i].centre;
        const Spot spot = {
            {centre.x + at.x * room, centre.y + at.y * room}, radius, spots[i].angle};
        ok = draw_symbol(job, symbols[order[i]], forms && forms[first + order[i]], spot, error);
    }
    return ok;
}

/* No cut line: one side is cut, and the other never lines up to the hair. */
static void draw_back(const Printing *job, int card, Point centre) {
    add_outline(job, centre, job->bleed);
    fill_with(job->canvas->pen, series_color(job->players ? card % job->players : 6));
    for (int ring = 1; ring <= 3; ring++) {
        add_outline(job, centre, -job->size * 0.13 * ring);
        stroke_with(job->canvas->pen, WHITE, job->size * 0.008 * ring);
    }
}

/* Backs are mirrored, for a page that is turned on its long edge. */
static bool draw_page(Printing *job, const bool *forms, const CardSheet *sheet, int first,
                      bool backs, Error *error) {
    const Point paper = job->canvas->paper;
    canvas_new_page(job->canvas, paper);
    for (int i = 0; i < sheet->count && first + i < job->pile.cards; i++) {
        const Point at = sheet->centres[i],
                    centre = {paper.x / 2 + (backs ? -at.x : at.x), paper.y / 2 + at.y};
        if (backs) draw_back(job, first + i, centre);
        else if (!draw_front(job, forms, first + i, centre, error)) return false;
    }
    return true;
}

bool draw_cards(Context *context, Printing *job, Error *error) {
    const Point room = {job->canvas->paper.x - 2 * MARGIN, job->canvas->paper.y - 2 * MARGIN};
    const CardSheet sheet = sheet_of_cards(job->shape, job->size + 2 * job->bleed + CARD_GAP, room);
    if (sheet.count == 0)
        return FAIL(error, "a card of %.0fmm does not fit the paper; ask for a smaller size",
                    job->size + 2 * job->bleed);
    const int pages = (job->pile.cards + sheet.count - 1) / sheet.count * (job->backs ? 2 : 1);
    const Canvas *canvas = job->canvas; /* of a preview, only the first pages are drawn */
    if (!canvas->preview && !canvas_check_room(canvas, (size_t)pages, canvas->paper, error))
        return false;
    job->turned = sheet.turned;
    bool *forms = job->paired ? pile_split_forms(&job->pile, error) : NULL;
    bool ok = forms || !job->paired;
    for (int first = 0; ok && !canvas_has_enough(job->canvas) && first < job->pile.cards;
         first += sheet.count)
        ok = draw_page(job, forms, &sheet, first, false, error) &&
             (!job->backs || draw_page(job, forms, &sheet, first, true, error)) &&
             context_progress(context, "drawing cards", (double)first / job->pile.cards, error);
    free(forms);
    return ok;
}

bool draw_key(Printing *job, Error *error) {
    const double side = 23.5;
    const int forms = job->paired ? 2 : 1;
    Tiling tiling;
    bool ok = tiling_of(job->canvas, (Point){forms * side, side}, &tiling, error);
    for (int symbol = 0, shown = 0; ok && symbol < job->pile.symbols; symbol++) {
        if (pile_uses(&job->pile, symbol) == 0) continue;
        const Point corner = tiling_place(job->canvas, &tiling, shown++);
        cairo_rectangle(job->canvas->pen, corner.x, corner.y, tiling.cell.x, side);
        stroke_with(job->canvas->pen, PALE, 0.3);
        for (int form = 0; ok && form < forms; form++)
            ok = draw_symbol(
                job, symbol, form,
                (Spot){{corner.x + (form + 0.5) * side, corner.y + side / 2}, 0.45 * side, 0},
                error);
    }
    return ok;
}
