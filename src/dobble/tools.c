/* `ludex dobble ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/best.h"
#include "ludex/dobble/complete.h"
#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/family.h"
#include "ludex/dobble/layout.h"
#include "ludex/dobble/make.h"
#include "ludex/dobble/pile.h"
#include "ludex/dobble/recognize.h"

#define DECK_DETAILS                                                                               \
    "DECK is a file with a card on each row or in each column, or a matrix of ticks, with or "     \
    "without a "                                                                                   \
    "title, a header and "                                                                         \
    "numbers for the cards. A label such as deck_007 will do too. Letter case is ignored unless "  \
    "the deck is valid only with it."
#define DECK_WORDS .words = "DECK", .least_words = 1, .most_words = 1

static const Column card_columns[] = {
    {"card", CELL_INTEGER, "The card's number"},
    {"symbols", CELL_TEXT, "Its symbols: symbol_1, symbol_2 and so on, or in SQL a JSON array"},
};

static bool begin_cards(const ToolCall *call, int per_card, Error *error) {
    if (call->from_sql) return true;
    Column *columns = allocate((size_t)per_card + 1, sizeof(Column) + NUMBER_SIZE, error);
    if (!columns) return false;
    char *name = (char *)(columns + per_card + 1);
    columns[0] = card_columns[0];
    for (int i = 1; i <= per_card; i++, name += NUMBER_SIZE) {
        snprintf(name, NUMBER_SIZE, "symbol_%d", i);
        columns[i].name = name;
    }
    const bool ok = sink_begin(call->rows, columns, (size_t)per_card + 1, error);
    free(columns);
    return ok;
}

static void add_json_list(const Pile *pile, const int *symbols, int count, Buffer *out) {
    out->length = 0;
    buffer_add_char(out, '[');
    for (int i = 0; i < count; i++) {
        const Cell symbol = pile_symbol(pile, symbols[i]);
        if (i > 0) buffer_add_char(out, ',');
        if (symbol.type == CELL_TEXT) text_add_json(out, symbol.text);
        else buffer_add_integer(out, symbol.integer);
    }
    buffer_add_char(out, ']');
}

static bool give_card(const ToolCall *call, const Pile *pile, int number, const int *symbols,
                      int count, Error *error) {
    Cell cells[1 + MAX_PER_CARD];
    cells[0] = cell_integer(number);
    if (!call->from_sql) {
        for (int i = 0; i < count; i++) cells[1 + i] = pile_symbol(pile, symbols[i]);
        return sink_row(call->rows, cells, 1 + (size_t)count, error);
    }
    Buffer list = {0};
    add_json_list(pile, symbols, count, &list);
    const bool ok =
        buffer_check(&list, error) && SINK_ROW(call->rows, error, cells[0], cell_buffer(&list));
    buffer_free(&list);
    return ok;
}

static bool run_deck(ToolCall *call, Error *error) {
    Pile pile = {0};
    bool ok = deck_make(call, 0, &pile, error) && begin_cards(call, pile_size(&pile, 0), error);
    for (int card = 0; ok && card < pile.cards && !call->rows->full; card++)
        ok =
            give_card(call, &pile, card + 1, pile_card(&pile, card), pile_size(&pile, card), error);
    pile_free(&pile);
    return ok;
}

static const Tool deck_tool = {
    .usage = {.name = "dobble deck",
              .words = "",
              .summary = "Make a deck, of numbers or of your own words, ready for a mail merge.",
              .details = "With too few symbols for a full deck, or where none exists, it gives the "
                         "largest deck known and says what "
                         "more symbols would buy. Without --per-card it picks the size that gives "
                         "most cards while using nine in ten "
                         "of the symbols. --seed shuffles.",
              .example = "printf '%s\\n' ant bee cat cow dog elk fox hen owl pig rat yak zebra | "
                         "ludex dobble deck --names -",
              .options = OPTIONS(DECK_OPTIONS)},
    TOOL_COLUMNS(card_columns),
    .reads_files = true,
    .spreads = true,
    .run = run_deck,
};

static const Column options_columns[] = {
    {"per_card", CELL_INTEGER, "Symbols on each card"},
    {"cards", CELL_INTEGER, "Cards in the largest deck known"},
    {"symbols_used", CELL_INTEGER, "How many of the symbols it uses"},
    {"optimal", CELL_INTEGER, "1 if no deck can have more cards"},
};

static bool run_options(ToolCall *call, Error *error) {
    const int symbols = (int)option_integer(call->arguments, &symbols_option);
    if (symbols < least_symbols(LEAST_PER_CARD))
        return FAIL(error, "--symbols says how many you have, and a deck needs at least %d",
                    least_symbols(LEAST_PER_CARD));
    Library library = {0};
    Recipe recipe;
    bool ok = true;
    for (int per_card = LEAST_PER_CARD; ok && per_card <= MAX_PER_CARD; per_card++) {
        if (call->rows->full || least_symbols(per_card) > symbols) break;
        ok = context_continue(call->context, error) &&
             recipe_find(&library, per_card, symbols, &recipe, error) &&
             SINK_ROW(call->rows, error, cell_integer(per_card), cell_integer(recipe.cards),
                      cell_integer(recipe.symbols),
                      cell_integer(recipe.cards == cards_bound(per_card, symbols)));
    }
    library_free(&library);
    return ok;
}

static const Tool options_tool = {
    .usage = {.name = "dobble options",
              .words = "",
              .summary = "Show what decks so many pictures can make.",
              .example = "ludex dobble options --symbols 40",
              .options = OPTIONS(&symbols_option)},
    TOOL_COLUMNS(options_columns),
    .run = run_options,
};

typedef bool DeckTool(ToolCall *call, Pile *pile, const Verdict *verdict, Error *error);

static bool with_deck(ToolCall *call, DeckTool *tool, Error *error) {
    Pile pile = {0};
    Verdict verdict;
    const bool ok = deck_read(call, call->arguments->words[0], &pile, &verdict, error) &&
                    tool(call, &pile, &verdict, error);
    pile_free(&pile);
    return ok;
}

static bool tell_faults(const ToolCall *call, const Pile *pile, const Verdict *verdict,
                        Error *error) {
    call->context->answer_is_no |= !verdict->valid;
    return verdict->valid || call->from_sql || pile_explain(call->context, pile, verdict, error);
}

static const Column check_columns[] = {
    {"valid", CELL_INTEGER, "1 if the cards are even and any two share exactly one symbol"},
    {"cards", CELL_INTEGER, "How many cards"},
    {"symbols", CELL_INTEGER, "How many different symbols"},
    {"per_card", CELL_INTEGER, "How many symbols most cards have"},
    {"bad_pairs", CELL_INTEGER, "How many pairs of cards share none or several"},
    {"missing_cards", CELL_INTEGER, "How many cards fewer than a full deck"},
    {"plane", CELL_TEXT, "The plane that it completes to, up to order 9"},
};

static bool give_verdict(ToolCall *call, Pile *pile, const Verdict *verdict, Error *error) {
    FullDecks full = {0};
    const int per_card = verdict->per_card, missing = plane_size(per_card - 1) - pile->cards;
    const bool named =
        verdict->valid && per_card >= LEAST_PER_CARD && per_card <= LAST_KNOWN_PER_CARD;
    bool ok = tell_faults(call, pile, verdict, error) &&
              (!named || pile_complete(call->context, pile, COMPLETION_BUDGET / 4, &full, error));
    PlaneKind kind = ok && full.found > 0 ? plane_recognize(&full.planes[0]) : PLANE_KINDS;
    if (per_card == LAST_KNOWN_PER_CARD && kind < PLANE_KINDS &&
        (full.found > 1 || full.exhausted)) {
        context_note(
            call->context,
            "it completes to the %s plane, but too few cards are left to rule out the others",
            plane_name(kind));
        if (full.found > 1 && plane_recognize(&full.planes[1]) != kind) kind = PLANE_KINDS;
    }
    if (ok && named && full.found == 0)
        context_note(
            call->context,
            full.exhausted
                ? "the search for the full deck that it is part of took too long, and was stopped"
                : "it is valid, but part of no full deck");
    full_decks_free(&full);
    return ok && SINK_ROW(call->rows, error, cell_integer(verdict->valid),
                          cell_integer(pile->cards), cell_integer(pile->symbols),
                          cell_integer(per_card), cell_integer(verdict->bad_pairs),
                          cell_integer(missing > 0 ? missing : 0), cell_text(plane_name(kind)));
}

static bool run_check(ToolCall *call, Error *error) { return with_deck(call, give_verdict, error); }

static const Tool check_tool = {
    .usage = {.name = "dobble check",
              DECK_WORDS,
              .summary = "Check a deck, and name any likely typo.",
              .details = DECK_DETAILS " It exits 1 if the deck is invalid.",
              .example = "ludex dobble check deck_009_hall",
              .options = OPTIONS(&layout_option)},
    TOOL_COLUMNS(check_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_check,
};

#define PAIR_COLUMNS                                                                               \
    {"card_1", CELL_INTEGER, "One card"}, { "card_2", CELL_INTEGER, "The other" }

static const Column clash_columns[] = {PAIR_COLUMNS,
                                       {"shared", CELL_INTEGER, "How many symbols they share"},
                                       {"symbols", CELL_TEXT, "Those symbols, as a JSON array"}};

enum { SYMBOLS_COLUMN = COUNT_OF(clash_columns) - 1 };

static int compare_cards(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

/* `common` has room for a card. Returns how many there are. */
static int find_common(const Pile *pile, int a, int b, int *common) {
    int count = 0;
    for (const int *symbol = pile_card(pile, a); symbol < pile_card(pile, a + 1); symbol++)
        if (bsearch(&b, pile_holders(pile, *symbol), (size_t)pile_uses(pile, *symbol), sizeof b,
                    compare_cards))
            common[count++] = *symbol;
    return count;
}

static bool give_clashes(ToolCall *call, Pile *pile, const Verdict *verdict, Error *error) {
    int *shared = allocate((size_t)pile->cards + (size_t)pile->symbols, sizeof(int), error);
    Buffer list = {0};
    bool ok = shared && tell_faults(call, pile, verdict, error);
    for (int a = 0; ok && verdict->bad_pairs > 0 && a < pile->cards && !call->rows->full; a++) {
        pile_count_shared(pile, a, a + 1, shared);
        for (int b = a + 1; ok && b < pile->cards; shared[b++] = 0) {
            if (shared[b] == 1) continue;
            const bool listed = shared[b] > 0 && sink_wants(call->rows, SYMBOLS_COLUMN);
            add_json_list(pile, shared + pile->cards,
                          listed ? find_common(pile, a, b, shared + pile->cards) : 0, &list);
            ok = buffer_check(&list, error) &&
                 SINK_ROW(call->rows, error, cell_integer(pile->card[a].number),
                          cell_integer(pile->card[b].number), cell_integer(shared[b]),
                          cell_buffer(&list));
        }
        ok = ok && context_continue(call->context, error);
    }
    buffer_free(&list);
    free(shared);
    return ok;
}

static bool run_clashes(ToolCall *call, Error *error) {
    return with_deck(call, give_clashes, error);
}

static const Tool clashes_tool = {
    .usage = {.name = "dobble clashes",
              DECK_WORDS,
              .summary = "List the pairs of cards that share no symbol or several.",
              .details = DECK_DETAILS " It exits 1 if the deck is invalid.",
              .example = "ludex dobble clashes deck_007",
              .options = OPTIONS(&layout_option)},
    TOOL_COLUMNS(clash_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_clashes,
};

/* Symbols that only the missing cards have get unused numbers, or names such as "new 1". */
static bool name_new_symbols(Context *context, Pile *pile, int symbols, Error *error) {
    const int known = pile->names.count;
    const bool numbers = pile_symbol(pile, 0).type == CELL_INTEGER;
    for (int number = 1; pile->names.count < symbols; number++) {
        char name[NUMBER_SIZE];
        snprintf(name, sizeof name, numbers ? "%d" : "new %d", number);
        if (lexicon_add(&pile->names, span_of(name), error) < 0) return false;
    }
    if (symbols > known)
        context_note(context, "the missing cards need %d symbol%s that no card has, from \"%s\" on",
                     symbols - known, plural(symbols - known),
                     lexicon_word(&pile->names, known).start);
    return true;
}

static bool give_missing(ToolCall *call, Pile *pile, const Verdict *verdict, Error *error) {
    FullDecks full = {0};
    bool ok =
        begin_cards(call, verdict->per_card, error) && tell_faults(call, pile, verdict, error) &&
        (!verdict->valid || pile_complete(call->context, pile, COMPLETION_BUDGET, &full, error)) &&
        (full.found > 0 || !full.exhausted ||
         FAIL(error,
              "too much is missing: the search places at most %s symbols, and stops after several "
              "seconds; give it more of the deck",
              with_commas(MOST_SLOTS).text));
    const Deck *plane = &full.planes[0];
    call->context->answer_is_no |= full.found == 0;
    if (ok && full.found == 0)
        context_note(call->context, verdict->valid ? "no cards complete this deck"
                                                   : "an invalid deck cannot be completed");
    else if (ok && full.found > 1)
        context_note(call->context, "there are several completions; this is one of them");
    else if (ok && full.exhausted)
        context_note(call->context,
                     "the search took too long and was stopped, so there may be other completions");
    else if (ok && plane->cards == pile->cards) context_note(call->context, "no card is missing");
    ok = ok && name_new_symbols(call->context, pile, plane->symbols, error);
    int number = 0;
    for (int card = 0; card < pile->cards; card++)
        number = pile->card[card].number > number ? pile->card[card].number : number;
    for (int card = pile->cards; ok && card < plane->cards; card++)
        ok = give_card(call, pile, ++number, deck_card(plane, card), plane->per_card, error);
    full_decks_free(&full);
    return ok;
}

static bool run_complete(ToolCall *call, Error *error) {
    return with_deck(call, give_missing, error);
}

static const Tool complete_tool = {
    .usage = {.name = "dobble complete",
              DECK_WORDS,
              .summary = "Find the cards that a deck is missing.",
              .details = DECK_DETAILS
              " It says when there are several completions, and exits 1 when there is none.",
              .example = "ludex dobble deck --per-card 8 --cards 55 | ludex dobble complete -",
              .options = OPTIONS(&layout_option)},
    TOOL_COLUMNS(card_columns),
    .sql_words = 1,
    .reads_files = true,
    .spreads = true,
    .run = run_complete,
};

static const Column match_columns[] = {
    PAIR_COLUMNS,
    {"symbol", CELL_NULL, "The symbol on both; a row for each, if the deck is wrong"}};

static bool find_card(const Pile *pile, const char *word, int *card, Error *error) {
    int64_t number = -1;
    integer_parse(word, strlen(word), &number);
    for (*card = 0; *card < pile->cards; ++*card)
        if (pile->card[*card].number == number) return true;
    return FAIL(error, "there is no card '%.40s'; they are numbered from %d to %d", word,
                pile->card[0].number, pile->card[pile->cards - 1].number);
}

static bool give_match(ToolCall *call, Pile *pile, const Verdict *verdict, Error *error) {
    (void)verdict;
    int a = 0, b = 0, *common = allocate((size_t)pile->symbols, sizeof(int), error);
    bool ok = common && find_card(pile, call->arguments->words[1], &a, error) &&
              find_card(pile, call->arguments->words[2], &b, error) &&
              (a != b || FAIL(error, "name two different cards"));
    const int count = ok ? find_common(pile, a, b, common) : 1;
    call->context->answer_is_no |= count != 1;
    if (count != 1)
        context_note(call->context, "those cards share %d symbols, so the deck is invalid", count);
    for (int i = 0; ok && i < count; i++)
        ok = SINK_ROW(call->rows, error, cell_integer(pile->card[a].number),
                      cell_integer(pile->card[b].number), pile_symbol(pile, common[i]));
    free(common);
    return ok;
}

static bool run_match(ToolCall *call, Error *error) { return with_deck(call, give_match, error); }

static const Tool match_tool = {
    .usage = {.name = "dobble match",
              .words = "DECK CARD CARD",
              .least_words = 3,
              .most_words = 3,
              .summary = "Name the symbol that two cards share.",
              .details = DECK_DETAILS,
              .example = "ludex dobble match deck_007 3 41",
              .options = OPTIONS(&layout_option)},
    TOOL_COLUMNS(match_columns),
    .sql_words = 3,
    .reads_files = true,
    .run = run_match,
};

const Tool *const dobble_tools[] = {&deck_tool,     &options_tool, &check_tool, &clashes_tool,
                                    &complete_tool, &match_tool,   NULL};
