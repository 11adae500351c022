/* Tells the four planes of order 9 apart, however cards and symbols are numbered. Four symbols with
 * no three on a card have three diagonal points; when those lie on one card, it gets a credit. */
#include "ludex/dobble/plane.h"

enum { SIZE = 91, PER_CARD = LAST_KNOWN_PER_CARD };

typedef struct {
    uint8_t join[SIZE][SIZE]; /* the card with two symbols */
    uint8_t meet[SIZE][SIZE]; /* the symbol on two cards */
    int credits[SIZE];
} Geometry;

static void credit_fourths(Geometry *plane, int a, int b, int c) {
    const int ab = plane->join[a][b], ac = plane->join[a][c], bc = plane->join[b][c];
    for (int d = c + 1; ab != ac && d < SIZE; d++) {
        const int ad = plane->join[a][d], bd = plane->join[b][d], cd = plane->join[c][d];
        if (ad == ab || ad == ac || bd == bc) continue;
        const int p = plane->meet[ab][cd], q = plane->meet[ac][bd], r = plane->meet[ad][bc];
        plane->credits[plane->join[p][q]] += plane->join[p][q] == plane->join[p][r];
    }
}

PlaneKind plane_recognize(const Deck *deck) {
    /* Each plane has one or two sorts of card: how many of the sort, and the credits of each. */
    static const struct {
        int cards, credits;
    } known[PLANE_KINDS][2] = {
        [PLANE_DESARGUESIAN] = {{91, 0}},
        [PLANE_HALL] = {{1, 0}, {90, 4032}},
        [PLANE_DUAL_HALL] = {{81, 3840}, {10, 5184}},
        [PLANE_HUGHES] = {{91, 2592}},
    };
    if (deck->per_card != PER_CARD)
        return deck->per_card < PER_CARD ? PLANE_DESARGUESIAN : PLANE_KINDS;
    Geometry plane = {0};
    for (int card = 0; card < SIZE; card++)
        for (int i = 0; i < PER_CARD * PER_CARD; i++)
            plane.join[deck_card(deck, card)[i / PER_CARD]][deck_card(deck, card)[i % PER_CARD]] =
                (uint8_t)card;
    for (int symbol = 0; symbol < SIZE; symbol++)
        for (int i = 0; i < SIZE * SIZE; i++)
            plane.meet[plane.join[symbol][i / SIZE]][plane.join[symbol][i % SIZE]] =
                (uint8_t)symbol;
    for (int a = 0; a < SIZE; a++)
        for (int b = a + 1; b < SIZE; b++)
            for (int c = b + 1; c < SIZE; c++) credit_fourths(&plane, a, b, c);
    for (PlaneKind kind = 0; kind < PLANE_KINDS; kind++) {
        int first = 0, second = 0;
        for (int card = 0; card < SIZE; card++) {
            if (plane.credits[card] == known[kind][0].credits) first++;
            else second += plane.credits[card] == known[kind][1].credits;
        }
        if (first == known[kind][0].cards && second == known[kind][1].cards) return kind;
    }
    return PLANE_KINDS;
}
