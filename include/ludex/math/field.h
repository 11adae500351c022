/* The finite field GF(q), for a prime power q = p^n.
 *
 * An element is a polynomial over GF(p) of degree below n, written as the number that has its
 * coefficients as base-p digits: in GF(9), 5 is x + 2. Products are taken modulo the least monic
 * irreducible polynomial of degree n. */
#ifndef LUDEX_MATH_FIELD_H
#define LUDEX_MATH_FIELD_H

#include "ludex/base/buffer.h"

enum { MAX_FIELD = 128 };

typedef struct {
    int order, prime, degree;
    int modulus; /* the irreducible polynomial, written like an element: x^2 + 1 is 10 in GF(9) */
    uint8_t sum[MAX_FIELD][MAX_FIELD], product[MAX_FIELD][MAX_FIELD];
} FiniteField;

/* The prime of which the number is a power, or 0. */
int prime_under(int number);

/* `order` is a prime power up to MAX_FIELD. */
void field_init(FiniteField *field, int order);

/* Adds the modulus: "x^3 + x + 1". */
void field_polynomial(const FiniteField *field, Buffer *out);

#endif
