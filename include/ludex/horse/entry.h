/* Boards and rules as users give them: typed, as labels, or in files. */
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
} Entry;

/* The rules that the flags give. */
bool rules_parse(const Arguments *arguments, Rules *rules, Error *error);

/* A label, an id, or numbers with commas, spaces or brackets. A label brings its own dice, and an
 * id its scratches unless the flags give others. */
bool entry_parse(const Arguments *arguments, const char *text, Entry *entry, Error *error);

typedef bool EntryVisitor(ToolCall *call, const Entry *entry, void *state, Error *error);

/* Each board that the words give. Words that are one number each make one board between them. */
bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error);
bool entries_in_file(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                     Error *error);

/* For a tool that takes just one. */
bool entry_single(ToolCall *call, Entry *entry, Error *error);

#endif
