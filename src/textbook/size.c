#include "textbook/size.h"

#include "nqueens.h"

#include <stdio.h>
#include <string.h>

int read_size(const arguments *arguments) {
  char typed[64];
  const char *text = typed;
  if (arguments->operand_count)
    text = *arguments->operands;
  else if (scanf("%63s", typed) != 1)
    fail(EXIT_BAD_INPUT, "N is missing: give it as an argument or on standard input");
  else if (strncmp(typed, "\ufeff", strlen("\ufeff")) == 0)
    text += strlen("\ufeff");
  return (int)parse_number(text, "N", 1, NQ_MAX_N);
}
