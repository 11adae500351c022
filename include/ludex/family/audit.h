/* How a verifier reads the stored rows and reports on them.
 *
 *     Check sums = {.name = "the chances on each board sum to 1"};
 *     Cursor *boards = audit->read(audit, "horse_boards", "id, win_2, ...", error);
 *     for (const Cell *row; (row = cursor_next(boards));)
 *         CHECK(&sums, fabs(sum - 1) < 1e-13, "%s sums to %g", as_text(row[0]), sum);
 *     return cursor_close(boards, error) && audit_report(audit, &sums, error);
 *
 * Stored rows may have been changed by anyone, so a verifier trusts no value in them. */
#ifndef LUDEX_FAMILY_AUDIT_H
#define LUDEX_FAMILY_AUDIT_H

#include "ludex/base/context.h"
#include "ludex/rows/cursor.h"
#include "ludex/rows/rows.h"

typedef struct {
    const char *name; /* the fact that it checks */
    int64_t items, failures;
    char detail[256]; /* the first failure */
} Check;

void check_fail(Check *check, const char *format, ...) PRINTF_LIKE(2);

/* Counts one item, and is true if it passed. The message is made only on failure. */
#define CHECK(check, passed, ...)                                                                  \
    ((check)->items++, (passed) ? true : (check_fail((check), __VA_ARGS__), false))

/* Adds what another thread found. */
void check_merge(Check *check, const Check *part);

typedef struct Audit Audit;

struct Audit {
    /* Some columns of a public view, in its default order; or of a table that no view shows. */
    Cursor *(*read)(Audit *audit, const char *view, const char *columns, Error *error);
    Context *context;
    const char *family;
    int64_t version; /* of the generator that stored it; an earlier one may lack a view */
    Sink *report;
};

bool audit_begin(Sink *report, Error *error);

/* Gives the check's row, and makes the verdict "no" if it failed. */
bool audit_report(Audit *audit, const Check *check, Error *error);

#endif
