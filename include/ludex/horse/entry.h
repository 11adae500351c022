/* A board and its rules, as a user types them. */
#ifndef LUDEX_HORSE_ENTRY_H
#define LUDEX_HORSE_ENTRY_H

#include "ludex/family/tool.h"
#include "ludex/horse/board.h"

extern const Option scratches_option, scratch_by_option, dice_option, holes_option,
    scratched_option;

#define RULE_OPTIONS &scratches_option, &scratch_by_option, &dice_option

typedef struct {
    Rules rules;
    Board board;
    Span name; /* from a file, and good only during a visit; else empty */
} Entry;

/* The rules that the flags give. */
bool rules_parse(const Arguments *arguments, Rules *rules, Error *error);

/* A label, an id, or numbers with commas, spaces or brackets. A label brings its own dice, and an
 * id its scratches unless the flags give others. */
bool entry_parse(const Arguments *arguments, const char *text, Entry *entry, Error *error);

/* Adds its label and rules, for a picture: "board_03_06_08_11_14_17, 4 scratched by cards". */
void entry_describe(const Entry *entry, Buffer *out);

/* One number, which counts holes or else steps. */
bool lane_parse(int horse, bool holes, Span text, int *steps, Error *error);

/* Just the numbers of a board. */
bool board_parse(const Dice *dice, bool holes, const char *text, Board *board, Error *error);

typedef bool EntryVisitor(ToolCall *call, const Entry *entry, void *state, Error *error);

/* Each board that a command's words give: typed, as a label, or in a file. Words that are one
 * number each make one board between them. */
bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error);

/* For a tool that takes just one. */
bool entry_single(ToolCall *call, Entry *entry, Error *error);

/* For the help of the tools that read them. */
#define BOARD_DETAILS                                                                              \
    "A BOARD is a label, or all its lanes, or the first half of a symmetric one, with commas, "    \
    "spaces or brackets. "                                                                         \
    "A lane is its steps to win, from 1 to 99."

#endif
