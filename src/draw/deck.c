/* `draw deck`: from its flags and files to a deck that is ready to print. */
#include "ludex/draw/pictures.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/layout.h"
#include "ludex/dobble/make.h"
#include "ludex/draw/cards.h"

enum { PRINT_DPI = 300, CONNECT_PER_CARD = 10 };

static const Option images_option = {
    .name = "images",
    .kind = OPTION_TEXT,
    .value = "DIR",
    .help = "a folder of JPEG, PNG and SVG pictures to be the symbols"};
static const Option shape_option = {
    .name = "shape",
    .kind = OPTION_CHOICE,
    .value = SHAPE_NAMES,
    .help = "the shape of the cards; circle unless there are --players"};
static const Option card_size_option = {.name = "card-size",
                                        .kind = OPTION_TEXT,
                                        .value = "LENGTH",
                                        .preset = "80mm",
                                        .help = "the width of a card"};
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
    .help = "hexagons for Dobble Connect, in a colour for each player; alone, its deck of 91"};

static const Option upright_option = {.name = "upright",
                                      .help = "do not turn the symbols, for early readers"};
static const Option ink_option = {
    .name = "ink",
    .kind = OPTION_CHOICE,
    .value = "color|black",
    .help = "black words cannot be matched by their colour; it is color unless there is --with"};
static const Option key_option = {.name = "key",
                                  .label = "List of symbols",
                                  .help = "add a list of all the symbols, with their names"};

/* A symbol gets the picture whose file has its name, with or without the extension. If the
 * symbols are numbers, they take the pictures in order. -1 if there is none for it. */
static int file_for(const Printing *job, int symbol, Error *error) {
    if (!job->words) return symbol < job->files.count ? symbol : -1;
    const Span name = lexicon_word(&job->pile.names, symbol);
    AUTO(lexicon_free) Lexicon spellings = {0}; /* ignoring case and how accents are encoded */
    const int wanted = lexicon_add_folded(&spellings, name, error);
    int chosen = -1;
    for (int i = 0; wanted >= 0 && i < job->files.count; i++) {
        const char *file = lexicon_word(&job->files, i).start;
        const Span stem = {file, (size_t)(strrchr(file, '.') - file)};
        const bool same_stem = lexicon_add_folded(&spellings, stem, error) == wanted;
        if (same_text(file, name.start) || (chosen < 0 && same_stem)) chosen = i;
    }
    return chosen;
}

static bool load_one(void *state, size_t symbol, Error *error) {
    const Printing *job = state;
    if (pile_uses(&job->pile, (int)symbol) == 0) return true;
    const Span name = lexicon_word(&job->pile.names, (int)symbol);
    const int chosen = file_for(job, (int)symbol, error);
    if (chosen < 0)
        return FAIL(error, "%s has no picture for the symbol \"%.*s\"", job->folder,
                    SPAN_SHOWN(name));
    const int pixels = (int)(job->size / 2 / MM_PER_INCH * PRINT_DPI); /* across half a card */
    const char *file = lexicon_word(&job->files, chosen).start;
    return image_load(job->folder, file, pixels, &job->images[symbol], error);
}

static bool check_pictures_differ(const Printing *job, Error *error) {
    const Image *images = job->images;
    for (int a = 0; a < job->pile.symbols; a++)
        for (int b = 0; images[a].surface && b < a; b++)
            if (images[b].surface && images[a].fingerprint == images[b].fingerprint)
                return FAIL(error,
                            "%s and %s in %s are the same picture, so two cards could match twice; "
                            "remove one",
                            images[b].name, images[a].name, job->folder);
    return true;
}

static bool read_deck(ToolCall *call, Printing *job, Error *error) {
    const char *word = call->arguments->words[0];
    const Option *given =
        first_given(call->arguments, OPTIONS(&per_card_option, &plane_order_option, &symbols_option,
                                             &names_option, &cards_option, &with_option));
    if (given)
        return FAIL(error, "--%s makes a deck, so it does not go with a deck's file or label",
                    given->name);
    tool_note_unused(call, &column_option, "--names");
    Pile *pile = &job->pile;
    Verdict verdict;
    const bool read = deck_read(call, word, pile, &verdict, error);
    if (pile->cards > 0 && (pile->cards <= 2 || pile_size(pile, 0) <= 2))
        context_note(call->context, "if that is a list of words, give it after --names");
    if (!read) return false;
    if (deck_is_label(call, word)) job->label = word;
    if (!verdict.valid)
        return pile_explain(call->context, pile, &verdict, error) &&
               FAIL(error, "%s is not a valid deck, so it was not drawn", word);
    for (int symbol = 0; symbol < pile->symbols; symbol++)
        job->words |= pile_symbol(pile, symbol).type == CELL_TEXT;
    if (!job->words && job->files.count == 0 && tool_word_is_file(call, word))
        context_note(call->context, "its symbols are numbers, so pictographs stand for them; "
                                    "--names draws numbers as they are");
    if (verdict.per_card <= MAX_PER_CARD) return true;
    return FAIL(error, "a card may have at most %d symbols", MAX_PER_CARD);
}

static bool make_deck(ToolCall *call, Printing *job, Error *error) {
    const bool named = option_given(call->arguments, &names_option),
               translated = option_given(call->arguments, &with_option);
    Pile *pile = &job->pile;
    tool_note_unused(call, &layout_option, "a deck's file");
    for (int i = 0; !named && i < job->files.count; i++)
        if (lexicon_add(&pile->names, lexicon_word(&job->files, i), error) < 0) return false;
    if (translated && (!named || job->files.count > 0))
        return FAIL(error,
                    "--with pairs two columns of --names, so it needs that, and no --images");
    /* --players alone means the deck of Dobble Connect. */
    if (!deck_make(call, job->players ? CONNECT_PER_CARD : 0, pile, error)) return false;
    job->words = pile->names.count > 0;
    job->paired = translated || (named && job->files.count > 0);
    return pile_index(pile, error);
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

static bool load_images(Context *context, Printing *job, Error *error) {
    const size_t symbols = (size_t)job->pile.symbols;
    if (!(job->images = allocate(symbols, sizeof(Image), error))) return false;
    const Job work = {.name = "reading pictures", .tasks = symbols, .state = job, .work = load_one};
    return job_run(context, &work, error) && check_pictures_differ(job, error);
}

static bool read_flags(const Arguments *arguments, Printing *job, Error *error) {
    const int shape = option_choice(arguments, &shape_option);
    job->folder = option_text(arguments, &images_option);
    job->players = (int)option_integer(arguments, &players_option);
    job->shape = job->players ? SHAPE_HEXAGON : SHAPE_CIRCLE;
    if (shape >= 0) job->shape = (CardShape)shape;
    job->upright = option_given(arguments, &upright_option);
    const char *ink = option_text(arguments, &ink_option);
    job->black = ink ? same_name(ink, "black") : option_given(arguments, &with_option);
    job->backs = option_given(arguments, &backs_option);
    job->random = random_start((uint64_t)option_integer(arguments, &seed_option), 1);
    return option_length(arguments, &card_size_option, 20, 200, &job->size, error) &&
           option_length(arguments, &bleed_option, 0, 20, &job->bleed, error);
}

static void printing_free(Printing *job) {
    for (int i = 0; job->images && i < job->pile.symbols; i++)
        cairo_surface_destroy(job->images[i].surface);
    free(job->images);
    free(job->forms);
    lexicon_free(&job->files);
    pile_free(&job->pile);
}

static bool draw_deck(ToolCall *call, Canvas *canvas, Error *error) {
    Context *context = call->context;
    AUTO(printing_free) Printing job = {.canvas = canvas};
    if (!read_flags(call->arguments, &job, error)) return false;
    if (job.folder && !images_list(context, job.folder, canvas->output->name, &job.files, error))
        return false;
    const bool given = call->arguments->word_count > 0;
    if (!(given ? read_deck : make_deck)(call, &job, error)) return false;
    if (job.folder && !load_images(context, &job, error)) return false;
    if (!job.images && !job.words && job.pile.symbols > pictograph_count()) {
        if (!job.label)
            return FAIL(
                error,
                "this deck has %d symbols, and ludex has %d of its own; give --names or --images",
                job.pile.symbols, pictograph_count());
        if (!number_symbols(&job, error)) return false;
    }
    if (!draw_cards(context, &job, error)) return false;
    if (option_given(call->arguments, &key_option) && !draw_key(&job, error)) return false;
    if (job.tiny_word)
        context_note(context,
                     "\"%.60s\" prints under %dmm high; put a space or hyphen in it, or give a "
                     "larger --card-size",
                     job.tiny_word, LEAST_FONT);
    return true;
}

const Picture deck_picture = {
    .usage = {.name = "draw deck",
              .words = "[DECK]",
              .most_words = 1,
              .summary = "Dobble cards to print and cut.",
              .details = "It makes a deck, or takes a DECK as a file or a label. "
                         "The symbols are your --images, your words, or "
                         "else pictographs. With both --names and --images, or with --with, a "
                         "symbol is a word on half its cards and its picture or translation on the "
                         "rest. Print backs with the page turned on its long edge.",
              .example = EXAMPLE("draw deck", FLAG("per-card", "6"), SWITCH("backs"),
                                 FLAG("o", "cards.pdf")),
              .options = OPTIONS(DECK_OPTIONS, &with_option, &images_option, &upright_option,
                                 &ink_option, &key_option, &shape_option, &card_size_option,
                                 &bleed_option, &backs_option, &players_option, &layout_option)},
    .draw = draw_deck,
    .labels = LABEL_DRAWINGS({"deck_", draw_deck}),
};
