/* The tools that help with one puzzle, which may be in progress. */
#ifndef LUDEX_SUDOKU_TOOLS_PLAY_H
#define LUDEX_SUDOKU_TOOLS_PLAY_H

#include "ludex/family/tool.h"
#include "ludex/sudoku/play.h"

extern const Tool sudoku_explain_tool, sudoku_candidates_tool;

/* Reads the call's puzzle. If no reasoning can finish it, notes say why, and `sound` is false. */
bool play_read_sound(ToolCall *call, Play *play, Grid *solution, bool *sound, Error *error);

#endif
