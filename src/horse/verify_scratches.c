/* The generator builds each set's chance from those of smaller sets. Here it comes from exact.c,
 * which finds it by inclusion and exclusion. */
#include "ludex/horse/verify.h"

#include "ludex/base/number.h"
#include "ludex/horse/exact.h"

/* A whole number is stored as an integer if it fits one, and else as its digits. */
static bool is_number(Cell cell, const mpz_t value) {
    char digits[128]; /* a denominator here divides the product of 1 to 36 */
    gmp_snprintf(digits, sizeof digits, "%Zd", value);
    int64_t small = 0;
    if (integer_parse(digits, strlen(digits), &small)) return as_integer(cell) == small;
    return same_text(as_text(cell), digits);
}

static bool is_right_set(const Rules *rules, const int *horses, Row row) {
    int listed[HORSES];
    if (!row_has_rules(row, rules)) return false;
    if (list_parse(row_text(row, "horses"), listed, HORSES) != rules->scratches) return false;
    unsigned set = 0;
    for (int i = 0; i < rules->scratches; i++) {
        if (listed[i] != horses[i]) return false;
        set |= 1U << (horses[i] - 2);
    }
    mpq_t chance;
    mpq_init(chance);
    exact_set_chance(rules, set, chance);
    const bool right = is_number(row_cell(row, "numerator"), mpq_numref(chance)) &&
                       is_number(row_cell(row, "denominator"), mpq_denref(chance)) &&
                       fabs(row_real(row, "chance") / mpq_get_d(chance) - 1) < 1e-15;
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
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "horse_scratch_sets", error);
    Row row;
    for (const Rules *rules = sweeps->rules; rules < sweeps->rules + sweeps->count; rules++) {
        const char *way = scratch_by_name(rules->scratch_by);
        int horses[HORSES] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, number = 0;
        double sum = 0;
        do {
            number++;
            const bool found = cursor_row(rows, &row);
            CHECK(&each, found && is_right_set(rules, horses, row),
                  "set %d of %d scratches by %s is missing or wrong", number, rules->scratches,
                  way);
            if (!found) break;
            sum += row_real(row, "chance");
        } while (next_horses(horses, rules->scratches));
        CHECK(&sums, fabs(sum - 1) < TOLERANCE, "for %d scratches by %s they sum to %.15g",
              rules->scratches, way, sum);
    }
    if (cursor_next(rows)) check_fail(&each, "there are rows left over");
    return cursor_check(rows, error) && audit_report(audit, &each, error) &&
           audit_report(audit, &sums, error);
}

/* No view shows this table, whose key lets no rule be there twice. */
static bool check_rules(Audit *audit, const Sweeps *sweeps, Error *error) {
    Check check = {.name = "the rules are those that were asked for"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "horse_rule_rows", error);
    for (Row row; cursor_row(rows, &row);) {
        bool asked = false;
        for (int i = 0; i < sweeps->count; i++) asked |= row_has_rules(row, &sweeps->rules[i]);
        CHECK(&check, asked, "%d scratches by %s were not", (int)row_integer(row, "scratches"),
              row_text(row, "scratch_by"));
    }
    if (check.items != sweeps->count) check_fail(&check, "there are %d", (int)check.items);
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

bool verify_scratches(Audit *audit, const Sweeps *sweeps, Error *error) {
    return check_rules(audit, sweeps, error) && check_sets(audit, sweeps, error);
}
