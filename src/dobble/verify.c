/* Checks the stored decks as a player would, by comparing cards. The vectors are checked
 * separately, with the stored polynomial and arithmetic of this file's own. */
#include "ludex/dobble/verify.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/generate.h"
#include "ludex/dobble/plane.h"

#include <stdio.h>

enum { MAX_ORDER = MAX_PER_CARD - 1 };
enum { LARGEST_BEST = 200, BEST_SLOTS = LARGEST_BEST * LAST_LISTED_PER_CARD };

/* Polynomials over GF(prime), written as numbers in that base. */
typedef struct {
    int prime, order;
    int overflow;                          /* what x^degree equals */
    uint8_t product[MAX_ORDER][MAX_ORDER]; /* only read_polynomial fills this */
} Arithmetic;

static int least_factor(int number) {
    int factor = 2;
    while (factor < number && number % factor != 0) factor++;
    return factor;
}

static bool is_prime_power(int number) {
    const int prime = least_factor(number);
    int power = prime;
    while (power < number) power *= prime;
    return power == number;
}

/* a + times * b, where `times` is a constant. */
static int add_multiple(const Arithmetic *in, int a, int times, int b) {
    int sum = 0;
    for (int place = 1; place < in->order; place *= in->prime)
        sum += (a / place + times * (b / place % in->prime)) % in->prime * place;
    return sum;
}

static int multiply(const Arithmetic *in, int a, int b) {
    int product = 0;
    for (; b > 0; b /= in->prime) {
        product = add_multiple(in, product, b % in->prime, a);
        a *= in->prime;
        a = add_multiple(in, a % in->order, a / in->order, in->overflow);
    }
    return product;
}

/* Reads "x^2 + 2x + 1". */
static Arithmetic read_polynomial(int order, const char *text) {
    Arithmetic in = {.prime = least_factor(order), .order = order};
    for (Span rest = span_of(text), term; span_next(&rest, " +", &term);) {
        char *end = NULL;
        const long coefficient = strtol(term.start, &end, 10);
        long power = 0;
        if (*end == 'x') power = end[1] == '^' ? strtol(end + 2, NULL, 10) : 1;
        int place = 1;
        for (long i = 0; i < power && place < order; i++) place *= in.prime;
        const int times = end == term.start ? 1 : (int)labs(coefficient % in.prime);
        if (place < order) in.overflow = add_multiple(&in, in.overflow, in.prime - times, place);
    }
    for (int a = 0; a < order; a++)
        for (int b = 0; b < order; b++) in.product[a][b] = (uint8_t)multiply(&in, a, b);
    return in;
}

static bool is_field(const Arithmetic *in) {
    for (int a = 1; a < in->order; a++)
        for (int b = 1; b <= a; b++)
            if (multiply(in, a, b) == 0) return false;
    return true;
}

/* The least monic polynomial modulo which no two non-zero numbers have the product 0. */
static void add_least_polynomial(int order, Buffer *out) {
    Arithmetic in = {.prime = least_factor(order), .order = order};
    int tail = 0, degree = 0;
    while (!is_field(&in)) in.overflow = add_multiple(&in, 0, in.prime - 1, ++tail);
    for (int place = 1; place < order; place *= in.prime) degree++;
    for (int place = order; place > 0; place /= in.prime, degree--) {
        const int coefficient = (order + tail) / place % in.prime;
        if (coefficient == 0) continue;
        buffer_separate(out, " + ");
        if (coefficient > 1 || degree == 0) buffer_add_integer(out, coefficient);
        if (degree > 0) buffer_add_char(out, 'x');
        if (degree > 1) buffer_printf(out, "^%d", degree);
    }
}

/* An echelon basis has a 1 in each pivot column, so there the vector shows its own coordinates. */
static bool lies_on(const Arithmetic *in, const char *basis_text, const char *vector_text) {
    int basis[6], vector[3];
    if (list_parse(basis_text, basis, 6) != 6 || list_parse(vector_text, vector, 3) != 3)
        return false;
    const int first = basis[0] ? 0 : 1, second = basis[4] ? 1 : 2;
    for (int i = 0; i < 3; i++)
        if (vector[i] >= in->order || basis[i] >= in->order || basis[3 + i] >= in->order)
            return false;
    for (int i = 0; i < 3; i++)
        if (vector[i] != add_multiple(in, in->product[basis[i]][vector[first]], 1,
                                      in->product[basis[3 + i]][vector[second]]))
            return false;
    int lead = 0; /* a symbol's vector starts with 1 */
    for (int i = 0; lead == 0 && i < 3; i++) lead = vector[i];
    return lead == 1;
}

static bool check_vectors(Audit *audit, Error *error) {
    Check check = {.name = "each symbol's vector lies in the span of its card's basis"};
    AUTO(cursor_release) Cursor *rows = audit->query(audit, "dobble_vectors", error);
    Arithmetic in = {0};
    for (Row row; cursor_row(rows, &row);) {
        const char *deck = row_text(row, "deck"), *basis = row_text(row, "basis");
        const int64_t order = row_integer(row, "plane_order");
        if (order < 2 || order > MAX_ORDER || row_cell(row, "polynomial").type == CELL_NULL) {
            check_fail(&check, "%s has vectors but no field", deck);
            continue;
        }
        if (order != in.order) in = read_polynomial((int)order, row_text(row, "polynomial"));
        const char *vector = row_text(row, "vector");
        CHECK(&check, lies_on(&in, basis, vector), "%s, card %d: %s is not in the span of %s", deck,
              (int)row_integer(row, "card"), vector, basis);
    }
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

/* Takes a list of symbols from 1, and is false unless they rise and are all in the deck. */
static bool take_rising_card(const Deck *deck, int card, const int *numbers) {
    for (int i = 0; i < deck->per_card; i++) {
        if (numbers[i] <= (i ? numbers[i - 1] : 0) || numbers[i] > deck->symbols) return false;
        deck_card(deck, card)[i] = numbers[i] - 1;
    }
    return true;
}

/* Counts an item for every two cards, which fails unless they share exactly one symbol. Each card
 * counts what it shares with every earlier one, through the cards that have each symbol. */
static bool check_pairs(const Deck *deck, const char *name, Check *check, Error *error) {
    const size_t slots = (size_t)deck->cards * (size_t)deck->per_card;
    const size_t room = (size_t)deck->symbols + slots + (size_t)deck->cards;
    AUTO(free_pointer) int *latest = allocate(room, sizeof(int), error);
    if (!latest) return false;
    int *before = latest + deck->symbols, *shared = before + slots; /* slots count from 1 here */
    for (int card = 0; card < deck->cards; card++) {
        for (int i = 0; i < deck->per_card; i++) {
            const int symbol = deck_card(deck, card)[i], slot = card * deck->per_card + i;
            for (int other = latest[symbol]; other > 0; other = before[other - 1])
                shared[(other - 1) / deck->per_card]++;
            before[slot] = latest[symbol];
            latest[symbol] = slot + 1;
        }
        for (int other = 0; other < card; shared[other++] = 0)
            CHECK(check, shared[other] == 1, "%s: cards %d and %d share %d symbols", name,
                  other + 1, card + 1, shared[other]);
    }
    return true;
}

typedef struct {
    Cursor *cards;
    Row card; /* the next in turn */
    Check sizes, pairs, planes;
    bool has_order[MAX_ORDER + 1];
} Verifier;

/* Passes over all the rows of a deck's cards, and is true if they fill the deck. */
static bool read_cards(Verifier *verifier, const char *label, const Deck *deck) {
    Row *row = &verifier->card;
    int card = 0, right = 0, numbers[MAX_PER_CARD];
    for (; row->cells && same_text(row_text(*row, "deck"), label);
         cursor_row(verifier->cards, row), card++) {
        if (card >= deck->cards || row_integer(*row, "card") != card + 1) continue;
        if (list_parse(row_text(*row, "symbols"), numbers, MAX_PER_CARD) == deck->per_card)
            right += take_rising_card(deck, card, numbers);
    }
    return card == deck->cards && right == card;
}

static bool check_deck(Verifier *verifier, Row row, Error *error) {
    const int64_t order = row_integer(row, "plane_order");
    const char *label = row_text(row, "label"), *plane = row_text(row, "plane");
    if (order < 2 || order > MAX_ORDER || !is_prime_power((int)order)) {
        check_fail(&verifier->sizes, "%s has no possible order", label);
        return true;
    }
    verifier->has_order[order] = true;
    const int size = (int)(order * order + order + 1);
    AUTO(deck_free) Deck deck = {0};
    if (!deck_init(&deck, size, (int)order + 1, size, error)) return false;
    const bool whole = read_cards(verifier, label, &deck) && row_integer(row, "cards") == size &&
                       row_integer(row, "symbols") == size &&
                       row_integer(row, "per_card") == order + 1;
    if (!CHECK(&verifier->sizes, whole, "%s is not %d cards of %d", label, size, deck.per_card))
        return true;
    const int64_t failures = verifier->pairs.failures;
    if (!check_pairs(&deck, label, &verifier->pairs, error)) return false;
    if (deck.per_card > LAST_KNOWN_PER_CARD || verifier->pairs.failures > failures) return true;
    const char *name = plane_name(plane_recognize(&deck));
    CHECK(&verifier->planes, name && same_text(name, plane), "%s is not %s", label, plane);
    return true;
}

static bool check_decks(Audit *audit, int last_order, Error *error) {
    static const char same_cards[] = "dobble_symbols lists the same cards as dobble_cards";
    AUTO(cursor_release) Cursor *decks = audit->rows(audit, "dobble_decks", error);
    if (!decks) return false;
    AUTO(cursor_release) Cursor *cards = audit->rows(audit, "dobble_cards", error);
    if (!cards) return false;
    Verifier verifier = {
        .cards = cards,
        .sizes.name = "each prime power has its deck, of the full size",
        .pairs.name = "every two cards share exactly one symbol",
        .planes.name = "each plane up to order 9 is the one named, by its quadrangles",
    };
    cursor_row(cards, &verifier.card);
    for (Row deck; cursor_row(decks, &deck);)
        if (!check_deck(&verifier, deck, error)) return false;
    if (!cursor_check(decks, error) || !cursor_check(cards, error)) return false;
    for (int order = 2; order <= MAX_ORDER; order++)
        if (verifier.has_order[order] != (order <= last_order && is_prime_power(order)))
            check_fail(&verifier.sizes, "order %d is missing, or was not asked for", order);
    if (verifier.card.cells) check_fail(&verifier.sizes, "there are cards left over");
    if (!audit_report(audit, &verifier.sizes, error)) return false;
    if (!audit_report(audit, &verifier.pairs, error)) return false;
    if (!audit_by_sql(audit, same_cards, "dobble_symbols", error)) return false;
    return check_vectors(audit, error) && audit_report(audit, &verifier.planes, error);
}

static bool is_named(Row row, int order, const char *plane, const Buffer *polynomial) {
    const bool over_field = same_text(plane, "desarguesian");
    char label[64];
    snprintf(label, sizeof label, "deck_%03d%s%s", order, over_field ? "" : "_",
             over_field ? "" : plane);
    if (!same_text(row_text(row, "label"), label)) return false;
    if (row_integer(row, "plane_order") != order || !same_text(row_text(row, "plane"), plane))
        return false;
    const Cell stored = row_cell(row, "polynomial");
    return over_field ? same_text(as_text(stored), buffer_text(polynomial))
                      : stored.type == CELL_NULL;
}

static bool check_names(Audit *audit, int last_order, Error *error) {
    static const char *const planes[] = {"desarguesian", "hall", "dual_hall", "hughes"};
    Check check = {.name = "every plane is there, with its label and its polynomial"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dobble_decks", error);
    Row row;
    cursor_row(rows, &row);
    for (int order = 2; order <= last_order; order++) {
        if (!is_prime_power(order)) continue;
        AUTO(buffer_free) Buffer polynomial = {0};
        add_least_polynomial(order, &polynomial);
        if (!buffer_check(&polynomial, error)) return false;
        for (size_t i = 0; i < (order == 9 ? COUNT_OF(planes) : 1); i++) {
            CHECK(&check, is_named(row, order, planes[i], &polynomial),
                  "the %s plane of order %d is missing or wrong", planes[i], order);
            if (row.cells) cursor_row(rows, &row);
        }
    }
    if (row.cells) check_fail(&check, "%s is left over", row_text(row, "label"));
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

/* By Fermat, a number is no sum of two squares if it has an odd power of a prime 3 mod 4. */
static const char *expected_status(int order) {
    if (is_prime_power(order)) return "exists";
    bool no_sum = false;
    for (int rest = order; rest > 1;) {
        const int prime = least_factor(rest);
        int times = 0;
        for (; rest % prime == 0; rest /= prime) times++;
        no_sum |= prime % 4 == 3 && times % 2 == 1;
    }
    return order == 10 || (no_sum && (order % 4 == 1 || order % 4 == 2)) ? "impossible" : "open";
}

static bool check_orders(Audit *audit, Error *error) {
    Check check = {.name = "each order's status follows from its prime factors"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dobble_orders", error);
    int order = 2;
    for (Row row; cursor_row(rows, &row); order++) {
        const char *status = expected_status(order);
        CHECK(&check,
              row_integer(row, "plane_order") == order &&
                  same_text(row_text(row, "status"), status),
              "order %d should be listed as %s", order, status);
    }
    if (order != LAST_LISTED_ORDER + 1) check_fail(&check, "the list ends at %d", order - 1);
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

/* Deals the slots to the symbols in turn, and counts the pairs of cards that this makes. */
static int bound_by_dealing(int per_card, int symbols) {
    int bound = 0, pairs = 0;
    for (int cards = 1, slot = 0; cards <= symbols && cards <= per_card * (per_card - 1) + 1;
         cards++) {
        for (; slot < cards * per_card; slot++) pairs += slot / symbols;
        if (pairs <= cards * (cards - 1) / 2) bound = cards;
    }
    return per_card == 7 && symbols <= 43 && bound > 25 ? 25 : bound; /* Gao, 2016 */
}

/* Reads a row of dobble_best, and is true if its other columns describe its deck. */
static bool read_best_deck(Row row, Deck *deck) {
    const int64_t per_card = row_integer(row, "per_card"), symbols = row_integer(row, "symbols");
    const int64_t cards = row_integer(row, "cards");
    if (per_card < 1 || per_card > LAST_LISTED_PER_CARD) return false;
    if (symbols < 1 || symbols > LARGEST_BEST || cards < 1 || cards > LARGEST_BEST) return false;
    *deck = (Deck){(int)cards, (int)per_card, (int)symbols, deck->slots};
    int numbers[BEST_SLOTS], uses[LARGEST_BEST] = {0}, used = 0;
    if (list_parse(row_text(row, "deck"), numbers, BEST_SLOTS) != cards * per_card) return false;
    for (int card = 0; card < cards; card++)
        if (!take_rising_card(deck, card, numbers + card * per_card)) return false;
    for (int i = 0; i < cards * per_card; i++) {
        used += uses[deck->slots[i]]++ == 0;
        if (uses[deck->slots[i]] == cards) return false; /* it is on every card */
    }
    const int bound = bound_by_dealing(deck->per_card, deck->symbols);
    return row_integer(row, "upper_bound") == bound &&
           row_integer(row, "optimal") == (cards == bound) &&
           row_integer(row, "symbols_used") == used;
}

/* Each deck is checked card by card, and its bound is found again. That no larger deck is known
 * cannot be checked, but more symbols must never give fewer cards. */
static bool check_best(Audit *audit, Error *error) {
    Check each = {.name = "each best deck has its cards, its symbols and its bound"};
    Check pairs = {.name = "in each best deck every two cards share exactly one symbol"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dobble_best", error);
    int slots[BEST_SLOTS];
    Deck deck = {.slots = slots};
    for (Row row; cursor_row(rows, &row);) {
        const bool right =
            CHECK(&each, read_best_deck(row, &deck), "%d a card from %d symbols is wrong",
                  (int)row_integer(row, "per_card"), (int)row_integer(row, "symbols"));
        if (right && !check_pairs(&deck, "a best deck", &pairs, error)) return false;
    }
    if (!cursor_check(rows, error)) return false;
    if (!audit_report(audit, &each, error) || !audit_report(audit, &pairs, error)) return false;
    return audit_by_sql(audit, "each number of symbols has a best deck, no smaller than the last",
                        "dobble_best", error);
}

bool dobble_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const int last_order = (int)option_integer(arguments, &max_order_option);
    return check_decks(audit, last_order, error) && check_names(audit, last_order, error) &&
           check_orders(audit, error) && check_best(audit, error);
}
