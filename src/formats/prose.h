// Recognises the text that people write around a board, so that the reader can skip it. The tests
// are cautious, because skipping a mistyped part of a board would silently give a wrong count.
#pragma once

#include "formats/words.h"

typedef struct {
  const char *queen, *blocked; // the marks that the user named for a grid's cells, or NULL
} named_marks;

// A label stands before a board on the same line. "3." and "Q_3 =" are bare labels, "Solution 3:"
// is a numbered label, and "Total:" is a label of words.
typedef enum { NO_LABEL, BARE_LABEL, NUMBERED_LABEL, WORDS_LABEL } label_kind;

// True if the word at the start of this text belongs to a human language, and not to a board.
bool is_prose(const char *word);
// True if the word is a square, a row with a queen, a FEN, or digits with a typo, such as 24l3.
bool is_much_of_a_board(const char *word);
// True if the line begins with #, $, % or //, and cannot be a row of a grid.
bool is_comment(const char *line, named_marks marks);
// A rule is a dividing line, a line of a grid's frame, or the letters over a grid's columns.
bool is_rule(const char *line, named_marks marks);
// A title is a line of prose that holds nothing that could be a board, or most of a board.
bool is_title(const char *line);
// Moves past an ordinal such as "3.", and then past a name such as "q =", unless that name could be
// part of a board.
label_kind take_label(const char **line);
