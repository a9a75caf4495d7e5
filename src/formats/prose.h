// What is written around a board: comments, rules, titles and labels.
#pragma once

#include "formats/words.h"

typedef struct {
  const char *queen, *blocked; // the marks that the user named for a grid's cells, or NULL
} named_marks;

// "3." and "Q_3 =" are bare, "Solution 3:" is numbered, and "Total:" is only words.
typedef enum { NO_LABEL, BARE_LABEL, NUMBERED_LABEL, WORDS_LABEL } label_kind;

bool is_prose(const char *word);
bool is_much_of_a_board(const char *word);
bool is_comment(const char *line, named_marks marks);
bool is_rule(const char *line, named_marks marks);
bool is_title(const char *line);
label_kind take_label(const char **line);
