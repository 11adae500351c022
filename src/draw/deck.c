#include "ludex/draw/deck.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/explain.h"
#include "ludex/dobble/layout.h"
#include "ludex/dobble/make.h"
#include "ludex/draw/images.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/pictographs.h"
#include "ludex/draw/plan_card.h"
#include "ludex/draw/plan_length.h"

enum {
    LEAST_SYMBOL = 5 /* mm across */,
    LEAST_FONT = 2 /* mm */,
    CARD_GAP = 2 /* mm */,
    PRINT_DPI = 300
};

static const Option images_option = {
    .name = "images",
    .kind = OPTION_TEXT,
    .value = "DIR",
    .help = "a folder of JPEG, PNG and SVG pictures to be the symbols"};
static const Option shape_option = {.name = "shape",
                                    .kind = OPTION_CHOICE,
                                    .value = SHAPE_NAMES,
                                    .help = "of the cards; circle unless there are --players"};
static const Option card_size_option = {.name = "card-size",
                                        .kind = OPTION_TEXT,
                                        .value = "LENGTH",
                                        .preset = "80mm",
                                        .help = "across a card, from edge to edge"};
static const Option bleed_option = {.name = "bleed",
                                    .kind = OPTION_TEXT,
                                    .value = "LENGTH",
                                    .preset = "0mm",
                                    .help = "how far colour runs past the cut line"};
static const Option backs_option = {
    .name = "backs",
    .help = "a page of backs after each page of fronts, for printing on both sides"};
static const Option players_option = {
    .name = "players",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 1,
    .most = 8,
    .help = "hexagons for Dobble Connect, in a colour for each player"};

typedef struct {
    Canvas *canvas;
    Pile pile;
    const char *folder;
    Image *images; /* by symbol, if there is a folder */
    bool words;
    CardShape shape;
    double size, bleed;
    int players;
    Random random;
    const char *tiny_word; /* one that came out under LEAST_FONT */
} Printing;

static void add_outline(const Printing *job, Point centre, double beyond) {
    if (job->shape == SHAPE_CIRCLE) add_circle(job->canvas->pen, centre, job->size / 2 + beyond);
    else
        add_polygon(job->canvas->pen, centre, job->shape == SHAPE_HEXAGON ? 6 : 4, 0,
                    job->size / 2 + beyond);
}

static size_t longest_part(Span words) {
    size_t longest = 0;
    for (Span word; span_next(&words, " -", &word);) {
        const size_t width = text_width(word);
        if (width > longest) longest = width;
    }
    return longest;
}

/* A long word cannot be broken over lines, so it takes a larger disc from a shorter one. */
static void favour_long_words(const Pile *pile, int card, const Spot *spots, int *order) {
    enum { LONG_WORD = 8 };
    const int count = pile_size(pile, card), *symbols = pile_card(pile, card);
    for (int small = 0; small < count; small++)
        for (int large = 0; large < count; large++) {
            const int held = order[small];
            const size_t length = longest_part(lexicon_word(&pile->names, symbols[held]));
            if (length < LONG_WORD || spots[large].radius <= spots[small].radius ||
                longest_part(lexicon_word(&pile->names, symbols[order[large]])) >= length)
                continue;
            order[small] = order[large];
            order[large] = held;
        }
}

static void draw_word(Printing *job, int symbol, double radius) {
    const char *word = lexicon_word(&job->pile.names, symbol).start;
    if (draw_text_within(job->canvas, radius, series_color(symbol), word) < LEAST_FONT)
        job->tiny_word = word;
}

static bool draw_front(Printing *job, int card, Point centre, Error *error) {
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
    if (job->words && !job->images) favour_long_words(&job->pile, card, spots, order);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const int symbol = pile_card(&job->pile, card)[order[i]];
        const double radius = spots[i].radius * room;
        if (2 * radius < LEAST_SYMBOL)
            return FAIL(error,
                        "%d symbols on a card of %.0fmm would be under %dmm across; give a larger "
                        "--card-size",
                        count, job->size, LEAST_SYMBOL);
        cairo_save(pen);
        cairo_translate(pen, centre.x + spots[i].centre.x * room,
                        centre.y + spots[i].centre.y * room);
        cairo_rotate(pen, spots[i].angle);
        if (job->images) image_draw(pen, &job->images[symbol], radius);
        else if (job->words) draw_word(job, symbol, radius);
        else ok = pictograph_draw(pen, symbol, radius, error);
        cairo_restore(pen);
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

static bool draw_sheets(Printing *job, const ToolCall *call, Error *error) {
    const double across = job->size + 2 * job->bleed;
    const double down = across * (job->shape == SHAPE_HEXAGON ? 2 / sqrt(3) : 1);
    Tiling tiling;
    bool ok = tiling_of(job->canvas, (Point){across + CARD_GAP, down + CARD_GAP}, &tiling, error);
    const int sides = 1 + option_given(call->arguments, &backs_option);
    for (int first = 0; ok && !canvas_has_enough(job->canvas) && first < job->pile.cards;
         first += tiling.per_page)
        for (int side = 0; side < sides; side++)
            for (int card = first; ok && card < first + tiling.per_page && card < job->pile.cards;
                 card++) {
                const Point corner = tiling_place(job->canvas, &tiling, card),
                            centre = {corner.x + tiling.cell.x / 2, corner.y + tiling.cell.y / 2};
                if (side == 1)
                    draw_back(job, card, (Point){job->canvas->paper.x - centre.x, centre.y});
                else
                    ok = draw_front(job, card, centre, error) &&
                         context_progress(call->context, "drawing cards",
                                          (double)card / job->pile.cards, error);
            }
    return ok;
}

typedef struct {
    Printing *job;
    const Lexicon *files;
} Loading;

/* A symbol that is called as a file is, with or without its extension, gets that picture. If the
 * symbols are numbers, they take the pictures in order. -1 if there is none for it. */
static int file_for(const Loading *loading, int symbol) {
    if (!loading->job->words) return symbol < loading->files->count ? symbol : -1;
    const char *name = lexicon_word(&loading->job->pile.names, symbol).start;
    int chosen = -1;
    for (int i = 0; i < loading->files->count; i++) {
        const char *file = lexicon_word(loading->files, i).start;
        if (same_text(file, name)) return i;
        const Span stem = {file, (size_t)(strrchr(file, '.') - file)};
        if (chosen < 0 && span_is(stem, name)) chosen = i;
    }
    return chosen;
}

static bool load_one(void *state, size_t symbol, Error *error) {
    const Loading *loading = state;
    const Printing *job = loading->job;
    if (pile_uses(&job->pile, (int)symbol) == 0) return true;
    const Span name = lexicon_word(&job->pile.names, (int)symbol);
    const int chosen = file_for(loading, (int)symbol);
    if (chosen < 0)
        return FAIL(error, "%s has no picture for the symbol \"%.*s\"", job->folder,
                    SPAN_SHOWN(name));
    return image_load(job->folder, lexicon_word(loading->files, chosen).start,
                      (int)(job->size * 0.5 / 25.4 * PRINT_DPI), &job->images[symbol], error);
}

static bool check_pictures_differ(const Printing *job, Error *error) {
    const Image *images = job->images;
    for (int a = 0; images && a < job->pile.symbols; a++)
        for (int b = 0; images[a].surface && b < a; b++)
            if (images[b].surface && images[a].fingerprint == images[b].fingerprint)
                return FAIL(error,
                            "%s and %s in %s are the same picture, so two cards could match twice; "
                            "remove one",
                            images[b].name, images[a].name, job->folder);
    return true;
}

static bool take_deck(ToolCall *call, Printing *job, const Lexicon *files, Error *error) {
    const Arguments *arguments = call->arguments;
    Pile *pile = &job->pile;
    Verdict verdict;
    if (arguments->word_count > 0) {
        const Option *given =
            first_given(arguments, OPTIONS(&per_card_option, &plane_order_option, &symbols_option,
                                           &names_option, &cards_option));
        if (given)
            return FAIL(error, "--%s makes a deck, so it does not go with a deck's file or label",
                        given->name);
        if (!deck_read(call, arguments->words[0], pile, &verdict, error)) return false;
        if (!verdict.valid)
            return pile_explain(call->context, pile, &verdict, error) &&
                   FAIL(error, "%s is not a valid deck, so it was not drawn", arguments->words[0]);
        for (int symbol = 0; symbol < pile->symbols; symbol++)
            job->words |= pile_symbol(pile, symbol).type == CELL_TEXT;
        if (!job->words && !job->folder && tool_word_is_file(call, arguments->words[0]))
            context_note(call->context, "its symbols are numbers, so pictographs stand for them; "
                                        "--names draws numbers as they are");
        return verdict.per_card <= MAX_PER_CARD ||
               FAIL(error, "a card may have at most %d symbols", MAX_PER_CARD);
    }
    for (int i = 0; i < files->count && !option_given(arguments, &names_option); i++)
        if (lexicon_add(&pile->names, lexicon_word(files, i), error) < 0) return false;
    const bool ok = deck_make(call, pile, error) && pile_index(pile, error);
    job->words = pile->names.count > 0;
    return ok;
}

static bool number_symbols(Printing *job, Error *error) {
    job->words = true;
    for (int symbol = 1; symbol <= job->pile.symbols; symbol++) {
        char number[NUMBER_SIZE];
        integer_format(symbol, number);
        if (lexicon_add(&job->pile.names, span_of(number), error) < 0) return false;
    }
    return true;
}

/* With `may_number`, a deck that has more symbols than there are pictographs shows their numbers.
 */
static bool print_deck(ToolCall *call, Canvas *canvas, bool may_number, Error *error) {
    const Arguments *arguments = call->arguments;
    const int shape = option_choice(arguments, &shape_option);
    Printing job = {.canvas = canvas,
                    .folder = option_text(arguments, &images_option),
                    .players = (int)option_integer(arguments, &players_option),
                    .random = random_start((uint64_t)option_integer(arguments, &seed_option), 1)};
    job.shape = job.players ? SHAPE_HEXAGON : SHAPE_CIRCLE;
    if (shape >= 0) job.shape = (CardShape)shape;
    Lexicon files = {0};
    bool ok = option_length(arguments, &card_size_option, 20, 200, &job.size, error) &&
              option_length(arguments, &bleed_option, 0, 20, &job.bleed, error) &&
              (!job.folder ||
               images_list(call->context, job.folder, canvas->output->name, &files, error)) &&
              take_deck(call, &job, &files, error);
    const size_t symbols = (size_t)job.pile.symbols;
    if (ok && job.folder)
        ok = (job.images = allocate(symbols, sizeof(Image), error)) &&
             job_run(call->context,
                     &(Job){.name = "reading pictures",
                            .tasks = symbols,
                            .state = &(Loading){&job, &files},
                            .work = load_one},
                     error);
    else if (ok && !job.words && job.pile.symbols > pictograph_count())
        ok = may_number ? number_symbols(&job, error)
                        : FAIL(error,
                               "this deck has %d symbols, and ludex has %d of its own; give "
                               "--names or --images",
                               job.pile.symbols, pictograph_count());
    ok = ok && check_pictures_differ(&job, error) && draw_sheets(&job, call, error);
    if (ok && job.tiny_word)
        context_note(call->context,
                     "\"%.60s\" prints under %dmm high; put a space or hyphen in it, or give a "
                     "larger --card-size",
                     job.tiny_word, LEAST_FONT);
    for (size_t i = 0; job.images && i < symbols; i++) cairo_surface_destroy(job.images[i].surface);
    free(job.images);
    lexicon_free(&files);
    pile_free(&job.pile);
    return ok;
}

static bool draw_deck(ToolCall *call, Canvas *canvas, Error *error) {
    return print_deck(call, canvas, false, error);
}

/* A label takes no flags that could bring more symbols. */
static bool draw_deck_label(ToolCall *call, Canvas *canvas, Error *error) {
    return print_deck(call, canvas, true, error);
}

const Picture deck_picture = {
    .usage = {.name = "draw deck",
              .words = "[FILE]",
              .most_words = 1,
              .summary = "Dobble cards to print and cut.",
              .details = "It takes the flags of 'ludex dobble deck', or a deck's file or label. "
                         "The symbols are your --images, your words, or "
                         "else pictographs. Print backs with the page turned on its long edge.",
              .example = "ludex draw deck --per-card 6 --backs -o cards.pdf",
              .options = OPTIONS(DECK_OPTIONS, &images_option, &shape_option, &card_size_option,
                                 &bleed_option, &backs_option, &players_option, &layout_option)},
    .draw = draw_deck,
    .labels = LABEL_DRAWINGS({"deck_", draw_deck_label}),
    .illustrates = ILLUSTRATIONS({.tool = "dobble deck"}),
};
