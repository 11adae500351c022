/* Checks the stored decks as a player would, by comparing cards. The algebra is checked apart from
 * that, with the stored polynomial and arithmetic of this file's own. */
#include "ludex/dobble/verify.h"

#include "ludex/base/number.h"
#include "ludex/dobble/options.h"
#include "ludex/dobble/plane.h"
#include "ludex/dobble/recognize.h"
#include "ludex/dobble/verify_best.h"
#include "ludex/dobble/verify_cards.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_ORDER = MAX_PER_CARD - 1 };
enum { LABEL, ORDER, PLANE, PER_CARD, CARDS, SYMBOLS, POLYNOMIAL };

typedef struct {
    Cursor *cards, *slots;
    const Cell *card, *slot; /* the rows next in turn */
    Check sizes, pairs, lists, algebra, planes;
    bool has_order[MAX_ORDER + 1];
} Verifier;

/* Polynomials over GF(prime), written as numbers in that base. */
typedef struct {
    int prime, order;
    int overflow; /* what x^degree equals */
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
static bool lies_on(const Arithmetic *in, const int basis[6], const char *text) {
    int vector[3];
    if (list_parse(text, vector, 3) != 3) return false;
    const int first = basis[0] ? 0 : 1, second = basis[4] ? 1 : 2;
    for (int i = 0; i < 3; i++)
        if (vector[i] >= in->order || basis[i] >= in->order || basis[3 + i] >= in->order)
            return false;
    for (int i = 0; i < 3; i++)
        if (vector[i] != add_multiple(in, multiply(in, basis[i], vector[first]), 1,
                                      multiply(in, basis[3 + i], vector[second])))
            return false;
    int lead = 0; /* a symbol's vector starts with 1 */
    for (int i = 0; lead == 0 && i < 3; i++) lead = vector[i];
    return lead == 1;
}

static void check_slots(Verifier *verifier, const Cell *about, const Arithmetic *in,
                        const Deck *deck, int card) {
    const char *label = as_text(about[LABEL]);
    int basis[6] = {0}, listed = 0;
    const bool has_basis = list_parse(as_text(verifier->card[3]), basis, 6) == 6;
    bool same = true;
    for (; verifier->slot && same_text(as_text(verifier->slot[0]), label) &&
           as_integer(verifier->slot[1]) <= card + 1;
         verifier->slot = cursor_next(verifier->slots), listed++) {
        same &= listed < deck->per_card &&
                as_integer(verifier->slot[2]) == deck_card(deck, card)[listed] + 1;
        if (about[POLYNOMIAL].type != CELL_NULL)
            CHECK(&verifier->algebra, has_basis && lies_on(in, basis, as_text(verifier->slot[3])),
                  "%s, card %d: %s is not in the span of %s", label, card + 1,
                  as_text(verifier->slot[3]), as_text(verifier->card[3]));
        else if (verifier->card[3].type != CELL_NULL || verifier->slot[3].type != CELL_NULL)
            check_fail(&verifier->algebra, "%s has vectors but no field", label);
    }
    CHECK(&verifier->lists, same && listed == deck->per_card, "%s, card %d differs", label,
          card + 1);
}

static bool read_cards(Verifier *verifier, const Cell *about, const Deck *deck) {
    const Arithmetic in = read_polynomial(deck->per_card - 1, as_text(about[POLYNOMIAL]));
    int card = 0;
    bool whole = true;
    for (; verifier->card && same_text(as_text(verifier->card[0]), as_text(about[LABEL]));
         verifier->card = cursor_next(verifier->cards), card++) {
        int numbers[MAX_PER_CARD];
        whole = whole && card < deck->cards && as_integer(verifier->card[1]) == card + 1 &&
                list_parse(as_text(verifier->card[2]), numbers, MAX_PER_CARD) == deck->per_card &&
                take_rising_card(deck, card, numbers);
        if (whole) check_slots(verifier, about, &in, deck, card);
    }
    return whole && card == deck->cards;
}

static bool check_deck(Verifier *verifier, const Cell *about, Error *error) {
    const int64_t order = as_integer(about[ORDER]);
    const char *label = as_text(about[LABEL]);
    if (order < 2 || order > MAX_ORDER || !is_prime_power((int)order)) {
        check_fail(&verifier->sizes, "%s has no possible order", label);
        return true;
    }
    verifier->has_order[order] = true;
    const int size = (int)(order * order + order + 1);
    Deck deck;
    if (!deck_init(&deck, size, (int)order + 1, size, error)) return false;
    const bool whole =
        CHECK(&verifier->sizes,
              read_cards(verifier, about, &deck) && as_integer(about[CARDS]) == size &&
                  as_integer(about[SYMBOLS]) == size && as_integer(about[PER_CARD]) == order + 1,
              "%s is not %d cards of %d", label, size, deck.per_card);
    const int64_t failures = verifier->pairs.failures;
    const bool ok = !whole || verify_pairs(&deck, label, &verifier->pairs, error);
    if (ok && whole && order <= 9 && verifier->pairs.failures == failures) {
        const char *name = plane_name(plane_recognize(&deck));
        CHECK(&verifier->planes, name && same_text(name, as_text(about[PLANE])), "%s is not %s",
              label, as_text(about[PLANE]));
    }
    deck_free(&deck);
    return ok;
}

static bool check_decks(Audit *audit, int last_order, Error *error) {
    Verifier verifier = {
        .sizes.name = "each prime power has its deck, of the full size",
        .pairs.name = "every two cards share exactly one symbol",
        .lists.name = "dobble_symbols lists the same cards as dobble_cards",
        .planes.name = "each plane up to order 9 is the one named, by its quadrangles",
        .algebra.name = "each symbol's vector lies in the span of its card's basis",
    };
    Cursor *decks =
        audit->read(audit, "dobble_decks",
                    "label, plane_order, plane, per_card, cards, symbols, polynomial", error);
    bool ok = decks &&
              (verifier.cards =
                   audit->read(audit, "dobble_cards", "deck, card, symbols, basis", error)) &&
              (verifier.slots =
                   audit->read(audit, "dobble_symbols", "deck, card, symbol, vector", error));
    verifier.card = cursor_next(verifier.cards);
    verifier.slot = cursor_next(verifier.slots);
    for (const Cell *about; ok && (about = cursor_next(decks));)
        ok = check_deck(&verifier, about, error);
    for (int order = 2; order <= MAX_ORDER; order++)
        if (verifier.has_order[order] != (order <= last_order && is_prime_power(order)))
            check_fail(&verifier.sizes, "order %d is missing, or was not asked for", order);
    if (verifier.card || verifier.slot) check_fail(&verifier.lists, "there are rows left over");
    ok = cursor_finish(verifier.slots, ok, error);
    ok = cursor_finish(verifier.cards, ok, error);
    return cursor_finish(decks, ok, error) && audit_report(audit, &verifier.sizes, error) &&
           audit_report(audit, &verifier.pairs, error) &&
           audit_report(audit, &verifier.lists, error) &&
           audit_report(audit, &verifier.algebra, error) &&
           audit_report(audit, &verifier.planes, error);
}

static bool is_named(const Cell *row, int order, const char *plane, const Buffer *polynomial) {
    const bool over_field = same_text(plane, "desarguesian");
    char label[64];
    snprintf(label, sizeof label, "deck_%03d%s%s", order, over_field ? "" : "_",
             over_field ? "" : plane);
    if (!same_text(as_text(row[0]), label) || as_integer(row[1]) != order) return false;
    if (!same_text(as_text(row[2]), plane)) return false;
    return over_field ? same_text(as_text(row[3]), buffer_text(polynomial))
                      : row[3].type == CELL_NULL;
}

static bool check_names(Audit *audit, int last_order, Error *error) {
    static const char *const planes[] = {"desarguesian", "hall", "dual_hall", "hughes"};
    Check check = {.name = "every plane is there, with its label and its polynomial"};
    Cursor *rows =
        audit->read(audit, "dobble_decks", "label, plane_order, plane, polynomial", error);
    const Cell *row = cursor_next(rows);
    Buffer polynomial = {0};
    for (int order = 2; order <= last_order; order++) {
        if (!is_prime_power(order)) continue;
        polynomial.length = 0;
        add_least_polynomial(order, &polynomial);
        for (size_t i = 0; i < (order == 9 ? COUNT_OF(planes) : 1); i++) {
            CHECK(&check, row && is_named(row, order, planes[i], &polynomial),
                  "the %s plane of order %d is missing or wrong", planes[i], order);
            if (row) row = cursor_next(rows);
        }
    }
    if (row) check_fail(&check, "%s is left over", as_text(row[0]));
    const bool ok = cursor_close(rows, error) && buffer_check(&polynomial, error);
    buffer_free(&polynomial);
    return ok && audit_report(audit, &check, error);
}

/* Fermat: a number is no sum of two squares when a prime 3 mod 4 divides it an odd number of times.
 */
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
    Cursor *rows = audit->read(audit, "dobble_orders", "plane_order, status", error);
    int order = 2;
    for (const Cell *row; (row = cursor_next(rows)); order++)
        CHECK(&check,
              as_integer(row[0]) == order && same_text(as_text(row[1]), expected_status(order)),
              "order %d should be listed as %s", order, expected_status(order));
    if (order != LAST_LISTED_ORDER + 1) check_fail(&check, "the list ends at %d", order - 1);
    return cursor_close(rows, error) && audit_report(audit, &check, error);
}

bool dobble_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const int last_order = (int)option_integer(arguments, &max_order_option);
    return check_decks(audit, last_order, error) && check_names(audit, last_order, error) &&
           check_orders(audit, error) && verify_best(audit, error);
}
