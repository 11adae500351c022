#include "ludex/dobble/plane.h"

#include <math.h>

Triple symbol_vector(int order, int symbol) {
    if (symbol == 0) return (Triple){{0, 0, 1}};
    if (symbol <= order) return (Triple){{0, 1, symbol - 1}};
    return (Triple){{1, (symbol - 1) / order - 1, (symbol - 1) % order}};
}

int vector_symbol(int order, Triple vector) {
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

bool plane_over_field(const FiniteField *field, Deck *deck, Error *error) {
    const int order = field->order;
    if (!deck_init(deck, plane_size(order), order + 1, plane_size(order), error)) return false;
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
    return true;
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
    return order == 10 || ((order % 4 == 1 || order % 4 == 2) && !is_sum_of_two_squares(order))
               ? ORDER_IMPOSSIBLE
               : ORDER_OPEN;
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
