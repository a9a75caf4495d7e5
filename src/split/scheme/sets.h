// Sets of rows or columns, ranked in levels. The symmetry rules compare levels to choose which
// cells are counted, so a level must hold every set that a symmetry or a fold can turn its members
// into.
#pragma once

#include "split/scheme/lattice.h"

// A necklace has at most this many sets: see nq_set_rule.
enum { NQ_LARGEST_LEVEL = 4 * NQ_MAX_WIDTH };

typedef struct {
  uint32_t level;
  uint16_t members;
  bool is_palindrome;
} nq_set;

typedef struct {
  const nq_set *set;
  int count;
} nq_sets;

typedef struct {
  int width;     // the board's lines of this parity
  uint16_t open; // the sets are subsets of this
  int size;
  uint16_t required;
  bool up_to_reversal, up_to_fold; // keep only the smaller of a set and its reversal, or its fold

  // Each level is a necklace: a set with all its rotations and their reversals, and with their
  // complements too if those have the same size. Otherwise every level is zero.
  bool by_necklace;

  // The order of the levels matters, because in most cells the highest level is near the top. If
  // the small necklaces come last, fewer cells are tied, and tied cells are counted more than once.
  // If the large necklaces come last, more cells lie in long tiles.
  bool large_levels_last;
} nq_set_rule;

nq_set nq_set_of(uint16_t members, int width, uint32_t level);

// Writes the sets, ordered by level and then by value, and returns their number.
int nq_list_sets(nq_set_rule rule, nq_set *sets);

// How many of the sets lie below that level. They must be in order of level.
int nq_sets_below(nq_sets sets, uint32_t level);

static inline nq_sets nq_up_to_level(nq_sets sets, uint32_t level) {
  return (nq_sets){sets.set, nq_sets_below(sets, level + 1)};
}

static inline nq_sets nq_sets_after(nq_sets sets, int count) {
  return (nq_sets){sets.set + count, sets.count - count};
}

// The `index`-th of `parts` nearly equal parts.
static inline nq_sets nq_part_of(nq_sets sets, int index, int parts) {
  const int first = sets.count * index / parts;
  return (nq_sets){sets.set + first, sets.count * (index + 1) / parts - first};
}

// The same, but with `whole_levels` each cut moves back to the start of its level.
nq_sets nq_column_part(nq_sets sets, int index, int parts, bool whole_levels);

// On a board of even size the first line is even and the last is odd, so each parity has one edge.
static inline uint16_t nq_edge_line(int width, int parity) {
  return (uint16_t)(parity == NQ_ODD ? (1U << width) / 2 : 1);
}

// The fold of a set: what it becomes when the board's lines are reversed, except for the edge line
// of the set's parity. window/fold.h explains what that is for.
uint16_t nq_folded(uint16_t members, int width, int parity);

// Reorders whole levels of sets into chains, in which each set is by turns the fold and the
// reversal of the one before. With `up_to_complement`, a set is dropped if its complement came
// earlier. Returns how many are left.
int nq_chain_sets(nq_set *sets, int count, int width, int parity, bool up_to_complement);
