// Tells a board from what is written around it: labels, wrappers, titles, comments and rules.
#pragma once

#include "formats/tokens.h"

typedef enum {
  LINE_BOARD,
  LINE_RULE,
  LINE_COMMENT,   // or the letters over a grid
  LINE_STATEMENT, // CSPLib's
  LINE_TITLE,
  LINE_DOUBTFUL, // such as "d5.": a title, unless it stands beside lines as short as itself
  LINE_DAMAGED
} line_kind;

// Moves `text` past a label, or to the damage. `queen` is the mark that the user named, or NULL.
line_kind judge_line(const char **text, const char *queen);

// As next_token, but drops a wrapper's name, as in "array(". In brackets a key comes as one
// TOKEN_COLON, and so does a whole setting: dtype=int, or "n": 8, for which `number` is 1.
token next_board_token(const char **text, bool in_brackets, const char *queen);
