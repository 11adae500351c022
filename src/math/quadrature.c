#include "ludex/math/quadrature.h"

#include "ludex/base/memory.h"

#include <math.h>
#include <pthread.h>

enum { PANEL_NODES = 48 };

/* In units of 1 / sqrt(W), twice a bump's standard deviation. At 12.5 the error is 2e-12. */
static const double panel_width = 11;

static double legendre_node[PANEL_NODES], legendre_weight[PANEL_NODES]; /* on 0 to 1 */

/* Newton's method on the Legendre polynomial, with spare digits where the machine has them. */
static void find_legendre_nodes(void) {
    for (int i = 0; i < PANEL_NODES / 2; i++) {
        long double x = cos(M_PI * (i + 0.75) / (PANEL_NODES + 0.5)), slope = 1;
        for (int round = 0; round < 5; round++) {
            long double value = x, before = 1;
            for (int n = 2; n <= PANEL_NODES; n++) {
                const long double next = ((2 * n - 1) * x * value - (n - 1) * before) / n;
                before = value;
                value = next;
            }
            slope = PANEL_NODES * (x * value - before) / (x * x - 1);
            x -= value / slope;
        }
        legendre_node[i] = (double)((1 - x) / 2);
        legendre_node[PANEL_NODES - 1 - i] = (double)((1 + x) / 2);
        legendre_weight[i] = (double)(1 / ((1 - x * x) * slope * slope));
        legendre_weight[PANEL_NODES - 1 - i] = legendre_weight[i];
    }
}

void terms_include(Terms *terms, int greatest_power, double rate) {
    terms->fastest = fmax(terms->fastest, rate);
    /* Under 1e-16 of a Gamma density lies this far past its mode. */
    const double spent = greatest_power + 8.6 * sqrt(greatest_power) + 39;
    terms->reach = fmax(terms->reach, sqrt(spent / rate));
}

bool quadrature_init(Quadrature *quadrature, Terms terms, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_legendre_nodes);

    const size_t panels = (size_t)ceil(terms.reach * sqrt(terms.fastest) / panel_width);
    const double width = terms.reach / (double)panels;
    quadrature->count = panels * PANEL_NODES;
    quadrature->time = allocate(2 * quadrature->count, sizeof(double), error);
    if (!quadrature->time) return false;
    quadrature->weight = quadrature->time + quadrature->count;
    for (size_t i = 0; i < quadrature->count; i++) {
        const size_t panel = i / PANEL_NODES;
        const double s = width * ((double)panel + legendre_node[i % PANEL_NODES]);
        quadrature->time[i] = s * s;
        quadrature->weight[i] = 2 * s * width * legendre_weight[i % PANEL_NODES];
    }
    return true;
}

void quadrature_free(Quadrature *quadrature) {
    free(quadrature->time);
    *quadrature = (Quadrature){0};
}
