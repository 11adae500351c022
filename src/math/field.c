/* Both tables are filled once, by schoolbook arithmetic on polynomials. In GF(4), whose modulus is
 * x^2 + x + 1, 2 * 2 is x * x = x + 1, which is 3. */
#include "ludex/math/field.h"

enum { MAX_TERMS = 16 }; /* a product in GF(2^7) has degree 12 at most */

typedef struct {
    int coefficient[MAX_TERMS];
    int degree; /* -1 for zero */
} Polynomial;

int prime_under(int number) {
    if (number < 2) return 0;
    int prime = 2;
    while (number % prime != 0) prime++;
    while (number % prime == 0) number /= prime;
    return number == 1 ? prime : 0;
}

static Polynomial unpack(int number, int prime) {
    Polynomial polynomial = {.degree = -1};
    for (; number > 0; number /= prime)
        polynomial.coefficient[++polynomial.degree] = number % prime;
    return polynomial;
}

static int pack(const Polynomial *polynomial, int prime) {
    int number = 0;
    for (int i = polynomial->degree; i >= 0; i--)
        number = number * prime + polynomial->coefficient[i] % prime;
    return number;
}

/* Long division by a monic divisor. It adds the negative of each multiple, so that no coefficient
 * falls below 0; pack reduces them. */
static int remainder_of(Polynomial dividend, const Polynomial *divisor, int prime) {
    for (int top = dividend.degree; top >= divisor->degree && top >= 0; top--) {
        const int times = prime - dividend.coefficient[top] % prime;
        for (int i = 0; i <= divisor->degree; i++)
            dividend.coefficient[top - divisor->degree + i] += times * divisor->coefficient[i];
    }
    return pack(&dividend, prime);
}

/* Having no root is not enough from degree 4 on, so every monic divisor is tried. */
static bool is_irreducible(int number, int prime) {
    const Polynomial polynomial = unpack(number, prime);
    for (int lead = prime, degree = 1; 2 * degree <= polynomial.degree; lead *= prime, degree++)
        for (int rest = 0; rest < lead; rest++) {
            const Polynomial divisor = unpack(lead + rest, prime);
            if (remainder_of(polynomial, &divisor, prime) == 0) return false;
        }
    return true;
}

void field_init(FiniteField *field, int order) {
    const int prime = prime_under(order);
    *field = (FiniteField){.order = order, .prime = prime, .modulus = order};
    if (prime == 0) return;
    while (!is_irreducible(field->modulus, prime)) field->modulus++;
    const Polynomial modulus = unpack(field->modulus, prime);
    field->degree = modulus.degree;
    for (int a = 0; a < order; a++)
        for (int b = 0; b < order; b++) {
            const Polynomial x = unpack(a, prime), y = unpack(b, prime);
            Polynomial sum = {.degree = field->degree - 1}, product = {.degree = 2 * sum.degree};
            for (int i = 0; i < field->degree; i++) {
                sum.coefficient[i] = x.coefficient[i] + y.coefficient[i];
                for (int j = 0; j < field->degree; j++)
                    product.coefficient[i + j] += x.coefficient[i] * y.coefficient[j];
            }
            field->sum[a][b] = (uint8_t)pack(&sum, prime);
            field->product[a][b] = (uint8_t)remainder_of(product, &modulus, prime);
        }
}

void field_polynomial(const FiniteField *field, Buffer *out) {
    const Polynomial modulus = unpack(field->modulus, field->prime);
    for (int power = modulus.degree; power >= 0; power--) {
        const int coefficient = modulus.coefficient[power];
        if (coefficient == 0) continue;
        if (power < modulus.degree) buffer_add_text(out, " + ");
        if (coefficient > 1 || power == 0) buffer_add_integer(out, coefficient);
        if (power > 0) buffer_add_char(out, 'x');
        if (power > 1) buffer_printf(out, "^%d", power);
    }
}
