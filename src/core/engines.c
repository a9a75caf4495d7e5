// The list of engines, and the choice among them.
#include "core/engine.h"

#include <string.h>

extern const nq_engine nq_split_engine, nq_vector_engine, nq_bitboard_engine, nq_naive_engine,
    nq_permutation_engine;

const nq_engine *const nq_engines[] = {&nq_split_engine,       &nq_vector_engine,
                                       &nq_bitboard_engine,    &nq_naive_engine,
                                       &nq_permutation_engine, NULL};

const nq_engine *nq_engine_named(const char *name) {
  const nq_engine *const *engine = nq_engines;
  while (*engine && strcmp((*engine)->name, name) != 0) engine++;
  return *engine;
}

const nq_engine *nq_engine_for(const nq_board *board) {
  (void)board;
  return &nq_vector_engine;
}
