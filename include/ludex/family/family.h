/* A family is one constant descriptor, one folder of code, and two files of SQL: its private
 * tables in schema/NAME.sql and its public views in sql/views/NAME.sql. It sees the catalog only
 * as rows going in (a Store) and rows coming back (an Audit). */
#ifndef LUDEX_FAMILY_FAMILY_H
#define LUDEX_FAMILY_FAMILY_H

#include "ludex/base/context.h"
#include "ludex/family/guide.h"
#include "ludex/family/tool.h"
#include "ludex/rows/rows.h"
#include "ludex/rows/table.h"

typedef struct {
    const char *column;
    Cell cell;
} NamedCell;

typedef struct Store Store;

struct Store {
    bool (*add)(Store *store, const char *table, const NamedCell *cells, size_t count,
                Error *error);
};

/* Adds a row to one of the family's tables. It names every column, in any order, but for a first
 * column `place`, in which the store numbers the rows.
 *
 *     STORE_ROW(store, "dice_line_marking_rows", error,
 *               {"marks", cell_buffer(&marks)}, {"label", cell_buffer(&label)}) */
#define STORE_ROW(store, table, error, ...)                                                        \
    (store)->add((store), (table), (const NamedCell[]){__VA_ARGS__},                               \
                 COUNT_OF(((const NamedCell[]){__VA_ARGS__})), (error))

/* How a verifier reads the stored rows and reports on them.
 *
 *     Check sums = {.name = "the chances on each board sum to 1"};
 *     AUTO(cursor_release) Cursor *boards = audit->rows(audit, "horse_boards", error);
 *     for (Row board; cursor_row(boards, &board);)
 *         CHECK(&sums, fabs(sum - 1) < 1e-13, "%s sums to %g", row_text(board, "id"), sum);
 *     return cursor_check(boards, error) && audit_report(audit, &sums, error);
 *
 * Stored rows may have been changed by anyone, so a verifier trusts no value in them. */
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
    /* The rows of a public view, in its order; or of a table that no view shows. */
    Cursor *(*rows)(Audit *audit, const char *view, Error *error);
    /* The rows of the query in sql/checks/NAME.sql. */
    Cursor *(*query)(Audit *audit, const char *name, Error *error);
    Context *context;
    const char *family;
    int64_t version; /* of the generator that stored it; an earlier one may lack a view */
    Sink *report;
};

bool audit_begin(Sink *report, Error *error);

/* Gives the check's row, and makes the verdict "no" if it failed. */
bool audit_report(Audit *audit, const Check *check, Error *error);

/* Makes and reports a check that is the query in sql/checks/NAME.sql. That gives a row for each
 * item that it compares, with one column: NULL if the item is right, and else what is wrong with
 * it. */
bool audit_by_sql(Audit *audit, const char *fact, const char *name, Error *error);

/* What a generator would make with some options, worked out before anything is written. */
typedef struct {
    Buffer completeness; /* a sentence for the catalog: what is there, and what is not */
    double bytes;        /* about how much of the file it takes */
    double memory;       /* and how much memory, where that can be much */
} Plan;

/* A view with a row about each object of some kind, where `ludex show` looks for its label. */
typedef struct {
    const char *prefix; /* how such labels start */
    const char *view, *column;
} Mention;

/* How one of the family's views joins another. A key of several columns is a link for each. */
typedef struct {
    const char *view, *column, *target_view, *target_column;
} Link;

/* Views that hold only a part of what exists. A question that finds nothing in one gets a note,
 * with the family's completeness; the first gap that has something to say speaks for its family. */
typedef struct {
    const char *views; /* with spaces between them */
    const char *more;  /* a sentence with no full stop: the options and tools that give more */
    /* For a single view that some options leave empty: "--sizes with 4 among them". Else NULL. */
    const char *needs;
} Gap;

/* A view that has no ORDER BY, since its table and that table's indexes are in its order. */
typedef struct {
    const char *view, *table;
    const char *order; /* as an ORDER BY of the view's columns would say it */
} StoredOrder;

/* A good question for a newcomer, and the command that answers it. */
typedef struct {
    const char *question;
    /* A query, a label to show, or a tool, which alone means its own example. */
    Example answer;
} Start;

/* What a well-formed label says of its object, without a catalog. */
typedef struct {
    Buffer label;          /* in its canonical form */
    Buffer options;        /* those of `generate` that would store it; empty if none would */
    const char *reason;    /* why none would, as a clause; or NULL */
    const char *tool;      /* one that answers for it: "horse rate" */
    const char *tool_word; /* what that takes, if the label will not do: "PUZZLE" */
} LabelFacts;

void label_facts_free(LabelFacts *facts);

/* Adds a flag that gives what its preset does and `needed` too: "--sizes 3,4,5,6" for a list, or
 * "--max-order 49" for an upper bound. */
void widen_option(const Option *option, int needed, Buffer *out);

typedef struct {
    const char *name;
    const char *summary; /* one line */
    const char *definition;
    const char *checked_against;
    int version; /* rises when the same options give other rows or views */
    OptionList options;
    const char *things;      /* what it holds, in a word or two: "race boards" */
    const char *usual_label; /* to show what labels look like; may be NULL */
    /* The columns of its links that stand for an object itself, rather than for a relative. */
    const char *label_columns;
    const char *placeholders; /* what usage lines call its objects: "BOARD"; may be NULL */
    const char *companion;   /* a linked view whose one row `show` gives, not counts; may be NULL */
    const Mention *mentions; /* ends with {0} */
    const Link *links;       /* likewise, or NULL */
    const Gap *gaps;         /* likewise */
    const StoredOrder *stored_orders; /* likewise */
    const Start *starts;              /* likewise */
    Example emblem;           /* a picture that stands for the family; it needs no catalog */
    const Tool *const *tools; /* ends with NULL */
    const Guide *guide;

    /* For lower-case text that starts as one of `mentions` does. It fails, saying what is wrong,
     * unless the text names an object, stored or not. */
    bool (*read_label)(const char *text, LabelFacts *facts, Error *error);

    /* Adds a small picture, for a terminal, of the rows that `show` found in a view. May be NULL.
     */
    void (*sketch)(const char *view, const Table *rows, bool color, Buffer *out);

    bool (*plan)(const Arguments *arguments, Plan *plan, Error *error);
    bool (*generate)(Context *context, const Arguments *arguments, Store *store, Error *error);

    /* `arguments` are the options that the rows were generated with. It returns false only for
     * trouble; what it finds wrong goes into its checks. */
    bool (*verify)(Audit *audit, const Arguments *arguments, Error *error);
} Family;

#endif
