/* `ludex dobble ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/best.h"
#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/family.h"
#include "ludex/dobble/layout.h"
#include "ludex/dobble/make.h"
#include "ludex/dobble/pile.h"
#include "ludex/dobble/plane.h"

#define DECK_DETAILS                                                                               \
    "DECK is a file with a card on each row or in each column, or a matrix of ticks, with or "     \
    "without a title, a header and numbers for the cards. A label such as deck_007 will do too. "  \
    "Letter case is ignored unless the deck is valid only with it."
#define DECK_WORDS .words = "DECK", .least_words = 1, .most_words = 1

static const Column card_columns[] = {
    {"card", CELL_INTEGER, "The card's number"},
    {"symbols", CELL_TEXT, "Its symbols: symbol_1, symbol_2 and so on, or in SQL a JSON array"},
};

static bool begin_cards(const ToolCall *call, int per_card, Error *error) {
    if (call->from_sql) return true;
    const size_t width = (size_t)per_card + 1;
    AUTO(free_pointer) Column *columns = allocate(width, sizeof(Column) + NUMBER_SIZE, error);
    if (!columns) return false;
    char *name = (char *)(columns + width);
    columns[0] = card_columns[0];
    for (int i = 1; i <= per_card; i++, name += NUMBER_SIZE) {
        snprintf(name, NUMBER_SIZE, "symbol_%d", i);
        columns[i].name = name;
    }
    return sink_begin(call->rows, columns, width, error);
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
    AUTO(buffer_free) Buffer list = {0};
    add_json_list(pile, symbols, count, &list);
    return buffer_check(&list, error) && SINK_ROW(call->rows, error, cells[0], cell_buffer(&list));
}

static bool run_deck(ToolCall *call, Error *error) {
    AUTO(pile_free) Pile pile = {0};
    if (!deck_make(call, 0, &pile, error)) return false;
    const int per_card = pile_size(&pile, 0);
    if (!begin_cards(call, per_card, error)) return false;
    for (int card = 0; card < pile.cards && !call->rows->full; card++)
        if (!give_card(call, &pile, card + 1, pile_card(&pile, card), per_card, error))
            return false;
    return true;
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
              .example = {.command = "dobble deck",
                          .given = GIVEN(FLAG("names", "-")),
                          .lines = "ant bee cat cow dog elk fox hen owl pig rat yak zebra"},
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
    AUTO(library_free) Library library = {0};
    for (int per_card = LEAST_PER_CARD; per_card <= MAX_PER_CARD; per_card++) {
        if (call->rows->full || least_symbols(per_card) > symbols) break;
        if (!context_continue(call->context, error)) return false;
        Recipe recipe;
        if (!recipe_find(&library, per_card, symbols, &recipe, error)) return false;
        const bool optimal = recipe.cards == cards_bound(per_card, symbols);
        if (!SINK_ROW(call->rows, error, cell_integer(per_card), cell_integer(recipe.cards),
                      cell_integer(recipe.symbols), cell_integer(optimal)))
            return false;
    }
    return true;
}

static const Tool options_tool = {
    .usage = {.name = "dobble options",
              .words = "",
              .summary = "Show what decks so many pictures can make.",
              .example = EXAMPLE("dobble options", FLAG("symbols", "40")),
              .options = OPTIONS(&symbols_option)},
    TOOL_COLUMNS(options_columns),
    .run = run_options,
};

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

/* Which plane a valid deck is part of; PLANE_KINDS if that cannot be said. */
static bool find_plane(Context *context, const Pile *pile, PlaneKind *kind, Error *error) {
    AUTO(full_decks_free) FullDecks full = {0};
    if (!pile_complete(context, pile, COMPLETION_BUDGET / 4, &full, error)) return false;
    *kind = full.found > 0 ? plane_recognize(&full.planes[0]) : PLANE_KINDS;
    if (full.found == 0 && full.exhausted)
        context_note(
            context,
            "the search for the full deck that it is part of took too long, and was stopped");
    else if (full.found == 0) context_note(context, "it is valid, but part of no full deck");
    const bool several_kinds = pile_size(pile, 0) == LAST_KNOWN_PER_CARD;
    if (several_kinds && *kind < PLANE_KINDS && (full.found > 1 || full.exhausted)) {
        context_note(
            context,
            "it completes to the %s plane, but too few cards are left to rule out the others",
            plane_name(*kind));
        if (full.found > 1 && plane_recognize(&full.planes[1]) != *kind) *kind = PLANE_KINDS;
    }
    return true;
}

static bool run_check(ToolCall *call, Error *error) {
    AUTO(pile_free) Pile pile = {0};
    Verdict verdict;
    if (!deck_read(call, call->arguments->words[0], &pile, &verdict, error)) return false;
    if (!tell_faults(call, &pile, &verdict, error)) return false;
    const int per_card = verdict.per_card, missing = plane_size(per_card - 1) - pile.cards;
    const bool known = per_card >= LEAST_PER_CARD && per_card <= LAST_KNOWN_PER_CARD;
    PlaneKind kind = PLANE_KINDS;
    if (verdict.valid && known && !find_plane(call->context, &pile, &kind, error)) return false;
    return SINK_ROW(call->rows, error, cell_integer(verdict.valid), cell_integer(pile.cards),
                    cell_integer(pile.symbols), cell_integer(per_card),
                    cell_integer(verdict.bad_pairs), cell_integer(missing > 0 ? missing : 0),
                    cell_text(plane_name(kind)));
}

static const Tool check_tool = {
    .usage = {.name = "dobble check",
              DECK_WORDS,
              .summary = "Check a deck, and name any likely typo.",
              .details = DECK_DETAILS,
              .is_no = "the deck is invalid",
              .example = EXAMPLE("dobble check", WORD("deck_009_hall")),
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

/* `common` has room for a card. Returns how many there are. */
static int find_common(const Pile *pile, int a, int b, int *common) {
    int count = 0;
    for (const int *symbol = pile_card(pile, a); symbol < pile_card(pile, a + 1); symbol++)
        if (bsearch(&b, pile_holders(pile, *symbol), (size_t)pile_uses(pile, *symbol), sizeof b,
                    compare_ints))
            common[count++] = *symbol;
    return count;
}

static bool run_clashes(ToolCall *call, Error *error) {
    AUTO(pile_free) Pile pile = {0};
    Verdict verdict;
    if (!deck_read(call, call->arguments->words[0], &pile, &verdict, error)) return false;
    if (!tell_faults(call, &pile, &verdict, error)) return false;
    AUTO(free_pointer) int *shared = allocate((size_t)pile.cards, sizeof(int), error);
    AUTO(free_pointer) int *common = allocate((size_t)pile.symbols, sizeof(int), error);
    if (!shared || !common) return false;
    AUTO(buffer_free) Buffer list = {0};
    for (int a = 0; verdict.bad_pairs > 0 && a < pile.cards && !call->rows->full; a++) {
        pile_count_shared(&pile, a, a + 1, shared);
        for (int b = a + 1; b < pile.cards; shared[b++] = 0) {
            if (shared[b] == 1) continue;
            const bool listed = shared[b] > 0 && sink_wants(call->rows, SYMBOLS_COLUMN);
            add_json_list(&pile, common, listed ? find_common(&pile, a, b, common) : 0, &list);
            if (!buffer_check(&list, error)) return false;
            if (!SINK_ROW(call->rows, error, cell_integer(pile.card[a].number),
                          cell_integer(pile.card[b].number), cell_integer(shared[b]),
                          cell_buffer(&list)))
                return false;
        }
        if (!context_continue(call->context, error)) return false;
    }
    return true;
}

static const Tool clashes_tool = {
    .usage = {.name = "dobble clashes",
              DECK_WORDS,
              .summary = "List the pairs of cards that share no symbol or several.",
              .details = DECK_DETAILS,
              .is_no = "the deck is invalid",
              .example = EXAMPLE("dobble clashes", WORD("deck_007")),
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

static bool run_complete(ToolCall *call, Error *error) {
    Context *context = call->context;
    AUTO(pile_free) Pile pile = {0};
    Verdict verdict;
    if (!deck_read(call, call->arguments->words[0], &pile, &verdict, error)) return false;
    if (!begin_cards(call, verdict.per_card, error)) return false;
    if (!tell_faults(call, &pile, &verdict, error)) return false;
    AUTO(full_decks_free) FullDecks full = {0};
    if (verdict.valid && !pile_complete(context, &pile, COMPLETION_BUDGET, &full, error))
        return false;
    context->answer_is_no |= full.found == 0;
    if (full.found == 0 && full.exhausted)
        return FAIL(error,
                    "too much is missing: the search places at most %s symbols, and stops after "
                    "several seconds; give it more of the deck",
                    with_commas(MOST_SLOTS).text);
    const Deck *plane = &full.planes[0];
    if (!verdict.valid) context_note(context, "an invalid deck cannot be completed");
    else if (full.found == 0) context_note(context, "no cards complete this deck");
    else if (full.found > 1)
        context_note(context, "there are several completions; this is one of them");
    else if (full.exhausted)
        context_note(context,
                     "the search took too long and was stopped, so there may be other completions");
    else if (plane->cards == pile.cards) context_note(context, "no card is missing");
    if (!name_new_symbols(context, &pile, plane->symbols, error)) return false;
    int number = 0;
    for (int card = 0; card < pile.cards; card++)
        if (pile.card[card].number > number) number = pile.card[card].number;
    for (int card = pile.cards; card < plane->cards; card++)
        if (!give_card(call, &pile, ++number, deck_card(plane, card), plane->per_card, error))
            return false;
    return true;
}

static const Tool complete_tool = {
    .usage = {.name = "dobble complete",
              DECK_WORDS,
              .summary = "Find the cards that a deck is missing.",
              .details = DECK_DETAILS " It says when there are several completions.",
              .is_no = "there is none",
              .example = {.command = "dobble complete",
                          .given = GIVEN(WORD("-")),
                          .input = &(const Example)EXAMPLE("dobble deck", FLAG("per-card", "8"),
                                                           FLAG("cards", "55"))},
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

static bool run_match(ToolCall *call, Error *error) {
    AUTO(pile_free) Pile pile = {0};
    Verdict verdict;
    if (!deck_read(call, call->arguments->words[0], &pile, &verdict, error)) return false;
    int a = 0, b = 0;
    if (!find_card(&pile, call->arguments->words[1], &a, error)) return false;
    if (!find_card(&pile, call->arguments->words[2], &b, error)) return false;
    if (a == b) return FAIL(error, "name two different cards");
    AUTO(free_pointer) int *common = allocate((size_t)pile.symbols, sizeof(int), error);
    if (!common) return false;
    const int count = find_common(&pile, a, b, common);
    call->context->answer_is_no |= count != 1;
    if (count != 1)
        context_note(call->context, "those cards share %d symbols, so the deck is invalid", count);
    for (int i = 0; i < count; i++)
        if (!SINK_ROW(call->rows, error, cell_integer(pile.card[a].number),
                      cell_integer(pile.card[b].number), pile_symbol(&pile, common[i])))
            return false;
    return true;
}

static const Tool match_tool = {
    .usage = {.name = "dobble match",
              .words = "DECK CARD CARD",
              .least_words = 3,
              .most_words = 3,
              .summary = "Name the symbol that two cards share.",
              .details = DECK_DETAILS,
              .example = EXAMPLE("dobble match", WORD("deck_007"), WORD("3"), WORD("41")),
              .options = OPTIONS(&layout_option)},
    TOOL_COLUMNS(match_columns),
    .sql_words = 3,
    .reads_files = true,
    .run = run_match,
};

const Tool *const dobble_tools[] = {&deck_tool,     &options_tool, &check_tool, &clashes_tool,
                                    &complete_tool, &match_tool,   NULL};
