#include "ludex/dobble/two_forms.h"

#include "ludex/base/memory.h"

/* The vertices are the cards and then the symbols. */
typedef struct {
    const Pile *pile;
    bool *second, *walked; /* by slot */
    int *left;             /* by vertex: its edges not yet walked */
} Walker;

/* Walks one of the edges that a vertex has left, and returns its other end. */
static int walk_edge(Walker *walker, int vertex) {
    const Pile *pile = walker->pile;
    const bool from_symbol = vertex >= pile->cards;
    const int symbol = vertex - pile->cards;
    for (int i = 0;; i++) {
        const int card = from_symbol ? pile_holders(pile, symbol)[i] : vertex;
        for (int slot = pile->card[card].start; slot < pile->card[card + 1].start; slot++) {
            if (walker->walked[slot] || (from_symbol && pile->slots[slot] != symbol)) continue;
            walker->walked[slot] = true;
            walker->second[slot] = from_symbol;
            walker->left[card]--;
            walker->left[pile->cards + pile->slots[slot]]--;
            return from_symbol ? card : pile->cards + pile->slots[slot];
        }
    }
}

bool *pile_split_forms(const Pile *pile, Error *error) {
    const size_t slots = (size_t)pile->card[pile->cards].start;
    const int vertices = pile->cards + pile->symbols;
    Walker walker = {pile, allocate(slots, sizeof(bool), error),
                     allocate(slots, sizeof(bool), error),
                     allocate((size_t)vertices, sizeof(int), error)};
    const bool ok = walker.second && walker.walked && walker.left;
    for (int vertex = 0; ok && vertex < vertices; vertex++)
        walker.left[vertex] =
            vertex < pile->cards ? pile_size(pile, vertex) : pile_uses(pile, vertex - pile->cards);
    /* First from each vertex that is still odd, and then in closed trails. */
    for (int closed = 0; ok && closed < 2; closed++)
        for (int start = 0; start < vertices; start++) {
            if (!closed && walker.left[start] % 2 == 0) continue;
            for (int at = start; walker.left[at] > 0;) at = walk_edge(&walker, at);
        }
    free(walker.walked);
    free(walker.left);
    if (!ok) free(walker.second);
    return ok ? walker.second : NULL;
}
