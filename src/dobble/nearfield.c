/* The three planes of order 9 that no field gives. They are built on the near-field in which
 * x o y is xy when y is a square of GF(9), and otherwise x^3 y. */
#include "ludex/dobble/plane.h"

enum { Q = 9, SIZE = Q * Q + Q + 1, SLOPES = Q * Q, INFINITY_POINT = SIZE - 1, CYCLE = 13 };

static int circle(const FiniteField *field, int x, int y) {
    const int square = field->product[y][y];
    if (field->product[square][square] == 1) return field->product[x][y];
    return field->product[field->product[x][field->product[x][x]]][y];
}

/* Symbols are the points (x, y), then the slopes, then infinity. */
static void fill_hall(const FiniteField *field, const Deck *deck) {
    for (int card = 0; card < SIZE; card++) {
        int *symbols = deck_card(deck, card);
        const int slope = card / Q, offset = card % Q;
        for (int x = 0; x < Q; x++)
            symbols[x] = slope < Q ? x * Q + field->sum[circle(field, x, slope)][offset]
                         : card < INFINITY_POINT ? offset * Q + x
                                                 : SLOPES + x;
        symbols[Q] = slope < Q ? SLOPES + slope : INFINITY_POINT;
    }
}

static int hughes_symbol(const FiniteField *field, Triple point) {
    const int first = point.at[0] ? point.at[0] : point.at[1] ? point.at[1] : point.at[2];
    int scale = 1;
    while (circle(field, first, scale) != 1) scale++;
    for (int i = 0; i < 3; i++) point.at[i] = circle(field, point.at[i], scale);
    return vector_symbol(Q, point);
}

static void fill_hughes(const FiniteField *field, const Deck *deck) {
    for (int base = 0; base < SIZE / CYCLE; base++) {
        const int t = base == 0 ? 1 : base + 2; /* 1, and the six elements outside GF(3) */
        for (int symbol = 0, slot = 0; symbol < SIZE && slot <= Q; symbol++) {
            Triple p = symbol_vector(Q, symbol);
            if (field->sum[field->sum[p.at[0]][circle(field, t, p.at[1])]][p.at[2]] != 0) continue;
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
    if (kind == PLANE_DESARGUESIAN) return plane_over_field(&field, deck, error);
    if (!deck_init(deck, SIZE, Q + 1, SIZE, error)) return false;
    (kind == PLANE_HUGHES ? fill_hughes : fill_hall)(&field, deck);
    if (kind == PLANE_DUAL_HALL) swap_cards_and_symbols(deck);
    deck_sort(deck);
    return true;
}
