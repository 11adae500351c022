/* The generator builds each set's chance from those of smaller sets. Here it comes at one go. With
 * dice, a set is scratched when all its totals come up before any of the rest, whose ways of being
 * rolled sum to R. By inclusion and exclusion over the parts T of the set that are too late,
 *
 *     P(set) = the sum over T of (-1)^|T| R / (R + the ways of T)
 *
 * With cards it is one over the number of sets. */
#include "ludex/horse/verify_scratches.h"

#include "ludex/base/number.h"
#include "ludex/horse/sweep.h"

#include <gmp.h>

enum { ALL_HORSES = (1 << HORSES) - 1 };
enum { SCRATCHES, SCRATCH_BY, SET, CHANCE, NUMERATOR, DENOMINATOR };

static unsigned long ways_of(unsigned set) {
    static const unsigned long ways[HORSES] = {1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1};
    unsigned long sum = 0;
    for (; set; set &= set - 1) sum += ways[__builtin_ctz(set)];
    return sum;
}

static void exact_chance(const Rules *rules, unsigned set, mpq_t chance) {
    if (rules->scratch_by == SCRATCH_BY_CARDS) {
        mpq_set_ui(chance, 1, 1);
        mpz_bin_uiui(mpq_denref(chance), HORSES, (unsigned long)rules->scratches);
        return;
    }
    const unsigned long rest = ways_of(ALL_HORSES & ~set);
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(chance, 1, 1); /* the empty part */
    for (unsigned late = set; late; late = (late - 1) & set) {
        mpq_set_ui(term, rest, rest + ways_of(late));
        mpq_canonicalize(term);
        if (__builtin_parity(late)) mpq_neg(term, term);
        mpq_add(chance, chance, term);
    }
    mpq_clear(term);
}

double scratched_chance(const Rules *rules, unsigned set) {
    if (__builtin_popcount(set) != rules->scratches) return 0;
    mpq_t chance;
    mpq_init(chance);
    exact_chance(rules, set, chance);
    const double truncated = mpq_get_d(chance);
    mpq_clear(chance);
    return truncated;
}

/* A whole number is stored as an integer if it fits one, and else as its digits. */
static bool is_number(Cell cell, const mpz_t value) {
    char digits[128]; /* a denominator here divides the product of 1 to 36 */
    gmp_snprintf(digits, sizeof digits, "%Zd", value);
    int64_t small = 0;
    if (integer_parse(digits, strlen(digits), &small)) return as_integer(cell) == small;
    return same_text(as_text(cell), digits);
}

static bool is_under(const Rules *rules, const Cell *row) {
    return as_integer(row[SCRATCHES]) == rules->scratches &&
           same_text(as_text(row[SCRATCH_BY]), scratch_by_name(rules->scratch_by));
}

static bool is_right_set(const Rules *rules, const int *horses, const Cell *row) {
    int listed[HORSES];
    if (!is_under(rules, row)) return false;
    if (list_parse(as_text(row[SET]), listed, HORSES) != rules->scratches) return false;
    unsigned set = 0;
    for (int i = 0; i < rules->scratches; i++) {
        if (listed[i] != horses[i]) return false;
        set |= 1U << (horses[i] - 2);
    }
    mpq_t chance;
    mpq_init(chance);
    exact_chance(rules, set, chance);
    const bool right = is_number(row[NUMERATOR], mpq_numref(chance)) &&
                       is_number(row[DENOMINATOR], mpq_denref(chance)) &&
                       fabs(as_real(row[CHANCE]) / mpq_get_d(chance) - 1) < 1e-15;
    mpq_clear(chance);
    return right;
}

/* The next rising list of horses, in dictionary order. */
static bool next_horses(int *horses, int count) {
    int moving = count - 1;
    while (moving >= 0 && horses[moving] == 12 - (count - 1 - moving)) moving--;
    if (moving < 0) return false;
    horses[moving]++;
    for (int i = moving + 1; i < count; i++) horses[i] = horses[i - 1] + 1;
    return true;
}

static bool check_sets(Audit *audit, const Sweeps *sweeps, Error *error) {
    Check each = {.name = "each set of scratches has its chance, by inclusion and exclusion"};
    Check sums = {.name = "the chances of the sets of scratches sum to 1"};
    Cursor *rows =
        audit->read(audit, "horse_scratch_sets",
                    "scratches, scratch_by, horses, chance, numerator, denominator", error);
    const Cell *row = cursor_next(rows);
    for (const Rules *rules = sweeps->rules; rules < sweeps->rules + sweeps->count; rules++) {
        const char *way = scratch_by_name(rules->scratch_by);
        int horses[HORSES] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, number = 0;
        double sum = 0;
        do {
            number++;
            CHECK(&each, row && is_right_set(rules, horses, row),
                  "set %d of %d scratches by %s is missing or wrong", number, rules->scratches,
                  way);
            if (!row) break;
            sum += as_real(row[CHANCE]);
            row = cursor_next(rows);
        } while (next_horses(horses, rules->scratches));
        CHECK(&sums, fabs(sum - 1) < 1e-13, "for %d scratches by %s they sum to %.15g",
              rules->scratches, way, sum);
    }
    if (row) check_fail(&each, "there are rows left over");
    return cursor_close(rows, error) && audit_report(audit, &each, error) &&
           audit_report(audit, &sums, error);
}

/* No view shows this table, whose key lets no rule be there twice. */
static bool check_rules(Audit *audit, const Sweeps *sweeps, Error *error) {
    Check check = {.name = "the rules are those that were asked for"};
    Cursor *rows = audit->read(audit, "horse_rule_rows", "scratches, scratch_by", error);
    for (const Cell *row; (row = cursor_next(rows));) {
        bool asked = false;
        for (int i = 0; i < sweeps->count; i++) asked |= is_under(&sweeps->rules[i], row);
        CHECK(&check, asked, "%d scratches by %s were not", (int)as_integer(row[SCRATCHES]),
              as_text(row[SCRATCH_BY]));
    }
    if (check.items != sweeps->count) check_fail(&check, "there are %d", (int)check.items);
    return cursor_close(rows, error) && audit_report(audit, &check, error);
}

bool verify_scratches(Audit *audit, const Sweeps *sweeps, Error *error) {
    return check_rules(audit, sweeps, error) && check_sets(audit, sweeps, error);
}
