/* Nodes and weights for integrals over all t > 0 of sums of terms c t^m e^(-W t) with c > 0.
 *
 * Each term is a Gamma density times a constant. With t = s^2 every such density is a bump of the
 * same width, 1 / (2 sqrt W), wherever it lies, so Gauss-Legendre panels of one width in s serve
 * all m at once. Since no term is negative, the relative error of a sum is at most that of its
 * worst term, which the tests hold below 2e-14. */
#ifndef LUDEX_MATH_QUADRATURE_H
#define LUDEX_MATH_QUADRATURE_H

#include "ludex/base/error.h"

/* The terms that a rule must serve. Start from {0}. */
typedef struct {
    double fastest; /* the greatest W */
    double reach;   /* the s beyond which every term is spent */
} Terms;

void terms_include(Terms *terms, int greatest_power, double rate);

typedef struct {
    size_t count; /* a multiple of 8 */
    double *time, *weight;
} Quadrature;

bool quadrature_init(Quadrature *quadrature, Terms terms, Error *error);
void quadrature_free(Quadrature *quadrature);

#endif
