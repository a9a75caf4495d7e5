// The command `nqueens-textbook permutations`, which writes every order of the numbers 1 to N.
#include "backtrack/textbook.h"
#include "textbook/size.h"

#include <stdio.h>

static exit_status run(const arguments *arguments) {
  const int n = read_size(arguments);
  int item[NQ_MAX_N];
  for (int i = 0; i < n; i++) item[i] = i + 1;
  do {
    for (int i = 0; i < n; i++) printf("%d%c", item[i], i + 1 < n ? ' ' : '\n');
  } while (!ferror(stdout) && nq_next_permutation(item, n));
  return EXIT_DONE;
}

const command permutations_command = {
    .name = "permutations",
    .operands = "[N]",
    .summary = "Write the permutations of 1..N in lexicographic order",
    .options = (const option *const[]){NULL},
    .most_operands = 1,
    .run = run,
};
