#include "ludex/dobble/plane.h"

#include <math.h>
#include <stdio.h>

Triple symbol_vector(int order, int symbol) {
    if (symbol == 0) return (Triple){{0, 0, 1}};
    if (symbol <= order) return (Triple){{0, 1, symbol - 1}};
    return (Triple){{1, (symbol - 1) / order - 1, (symbol - 1) % order}};
}

static int vector_symbol(int order, Triple vector) {
    if (vector.at[0] == 1) return 1 + order * (1 + vector.at[1]) + vector.at[2];
    return vector.at[1] == 1 ? 1 + vector.at[2] : 0;
}

/* Echelon bases have three shapes, with 1, q and q^2 of each, just as symbols' vectors do. */
void card_basis(int order, int card, Triple basis[2]) {
    const Triple shape = symbol_vector(order, card);
    if (shape.at[0] == 1) {
        basis[0] = (Triple){{1, 0, shape.at[1]}};
        basis[1] = (Triple){{0, 1, shape.at[2]}};
    } else {
        basis[0] = shape.at[1] == 1 ? (Triple){{1, shape.at[2], 0}} : (Triple){{0, 1, 0}};
        basis[1] = (Triple){{0, 0, 1}};
    }
}

static void fill_desarguesian(const FiniteField *field, const Deck *deck) {
    const int order = field->order;
    for (int card = 0; card < deck->cards; card++) {
        Triple basis[2];
        card_basis(order, card, basis);
        int *symbols = deck_card(deck, card);
        symbols[0] = vector_symbol(order, basis[1]);
        for (int times = 0; times < order; times++) {
            Triple vector;
            for (int i = 0; i < 3; i++)
                vector.at[i] = field->sum[basis[0].at[i]][field->product[times][basis[1].at[i]]];
            symbols[1 + times] = vector_symbol(order, vector);
        }
    }
}

/* The three planes of order 9 that no field gives. They are built on the near-field in which
 * x o y is xy when y is a square of GF(9), and otherwise x^3 y. */
enum { Q = 9, SIZE = Q * Q + Q + 1, SLOPES = Q * Q, INFINITY_POINT = SIZE - 1, CYCLE = 13 };

static int near_product(const FiniteField *field, int x, int y) {
    const int square = field->product[y][y];
    if (field->product[square][square] == 1) return field->product[x][y];
    return field->product[field->product[x][field->product[x][x]]][y];
}

/* Symbols are the points (x, y), then the slopes, then infinity. */
static void fill_hall(const FiniteField *field, const Deck *deck) {
    for (int card = 0; card < SIZE; card++) {
        int *symbols = deck_card(deck, card);
        const int slope = card / Q, offset = card % Q;
        for (int x = 0; x < Q; x++) {
            if (slope < Q) symbols[x] = x * Q + field->sum[near_product(field, x, slope)][offset];
            else if (card < SIZE - 1) symbols[x] = offset * Q + x; /* an upright line */
            else symbols[x] = SLOPES + x;                          /* the line at infinity */
        }
        symbols[Q] = slope < Q ? SLOPES + slope : INFINITY_POINT;
    }
}

static int hughes_symbol(const FiniteField *field, Triple point) {
    int first = 0; /* the first coordinate that is not 0, which is scaled to 1 */
    for (int i = 0; first == 0 && i < 3; i++) first = point.at[i];
    int scale = 1;
    while (near_product(field, first, scale) != 1) scale++;
    for (int i = 0; i < 3; i++) point.at[i] = near_product(field, point.at[i], scale);
    return vector_symbol(Q, point);
}

/* Seven base cards, x + t o y + z = 0, and the images of each under a map of order 13. */
static void fill_hughes(const FiniteField *field, const Deck *deck) {
    for (int base = 0; base < SIZE / CYCLE; base++) {
        const int t = base == 0 ? 1 : base + 2; /* 1, and the six elements outside GF(3) */
        for (int symbol = 0, slot = 0; symbol < SIZE && slot <= Q; symbol++) {
            Triple p = symbol_vector(Q, symbol);
            if (field->sum[field->sum[p.at[0]][near_product(field, t, p.at[1])]][p.at[2]] != 0)
                continue;
            for (int image = 0; image < CYCLE; image++) {
                deck_card(deck, base * CYCLE + image)[slot] = hughes_symbol(field, p);
                p = (Triple){{p.at[1], p.at[2], field->sum[p.at[0]][p.at[1]]}};
            }
            slot++;
        }
    }
}

static void swap_cards_and_symbols(const Deck *deck) {
    int slots[SIZE][Q + 1], filled[SIZE] = {0};
    memcpy(slots, deck->slots, sizeof slots);
    for (int card = 0; card < SIZE; card++)
        for (int i = 0; i <= Q; i++)
            deck_card(deck, slots[card][i])[filled[slots[card][i]]++] = card;
}

bool plane_make(int order, PlaneKind kind, Deck *deck, Error *error) {
    FiniteField field;
    field_init(&field, order);
    if (!deck_init(deck, plane_size(order), order + 1, plane_size(order), error)) return false;
    if (kind == PLANE_DESARGUESIAN) fill_desarguesian(&field, deck);
    else if (kind == PLANE_HUGHES) fill_hughes(&field, deck);
    else fill_hall(&field, deck);
    if (kind == PLANE_DUAL_HALL) swap_cards_and_symbols(deck);
    if (kind != PLANE_DESARGUESIAN) deck_sort(deck);
    return true;
}

static const char *const plane_names[] = {"desarguesian", "hall", "dual_hall", "hughes"};

const char *plane_name(PlaneKind kind) { return kind < PLANE_KINDS ? plane_names[kind] : NULL; }

DeckLabel plane_label(int order, PlaneKind kind) {
    DeckLabel label;
    if (kind == PLANE_DESARGUESIAN) snprintf(label.text, sizeof label, "deck_%03d", order);
    else snprintf(label.text, sizeof label, "deck_%03d_%s", order, plane_names[kind]);
    return label;
}

static bool is_sum_of_two_squares(int number) {
    for (int a = 0; a * a <= number; a++) {
        const int b = (int)lround(sqrt(number - a * a));
        if (a * a + b * b == number) return true;
    }
    return false;
}

OrderStatus order_status(int order) {
    if (order == 1 || prime_under(order)) return ORDER_EXISTS;
    const bool bruck_ryser = (order % 4 == 1 || order % 4 == 2) && !is_sum_of_two_squares(order);
    return order == 10 || bruck_ryser ? ORDER_IMPOSSIBLE : ORDER_OPEN;
}

void order_explain(int order, Buffer *reason) {
    const OrderStatus status = order_status(order);
    if (status == ORDER_EXISTS)
        buffer_printf(reason, "a prime%s, so the field GF(%d) gives a plane",
                      prime_under(order) == order ? "" : " power", order);
    else if (status == ORDER_OPEN)
        buffer_add_text(reason, "no plane is known, and no proof that there is none");
    else if (order == 10)
        buffer_add_text(reason, "a computer search by Lam, Thiel and Swiercz, 1989");
    else
        buffer_printf(reason, "the Bruck-Ryser theorem: %d is %d mod 4 and no sum of two squares",
                      order, order % 4);
}
