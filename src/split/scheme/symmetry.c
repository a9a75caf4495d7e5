#include "split/scheme/symmetry.h"

#include "core/board.h"

#include <assert.h>

// On a board of odd size, every symmetry keeps each line's parity. So a transposition or a quarter
// turn exchanges a with c, and each mirror reverses one of those two sets. The half turn reverses
// both, so it saves nothing more if the board has a mirror.
static nq_symmetry of_odd_board(const bool has[NQ_IMAGES]) {
  const bool half_turn_alone = has[NQ_FLIP | NQ_MIRROR] && !has[NQ_MIRROR];
  return (nq_symmetry){.c_is_rival = has[NQ_TRANSPOSE] || has[NQ_TRANSPOSE | NQ_MIRROR] ||
                                     has[NQ_TRANSPOSE | NQ_FLIP | NQ_MIRROR],
                       .a_up_to_reversal = has[NQ_FLIP] || half_turn_alone,
                       .c_up_to_reversal = has[NQ_MIRROR]};
}

// On a board of even size, reversing the lines exchanges even with odd. So the mirrors and the
// quarter turns exchange the colours, and each of the other three symmetries exchanges a with one
// of b, c and d.
static nq_symmetry of_even_board(const bool has[NQ_IMAGES], bool is_empty) {
  return (nq_symmetry){.b_is_rival = has[NQ_FLIP | NQ_MIRROR],
                       .c_is_rival = has[NQ_TRANSPOSE],
                       .d_is_rival = has[NQ_TRANSPOSE | NQ_FLIP | NQ_MIRROR],
                       .pairs_layers =
                           has[NQ_MIRROR] || has[NQ_FLIP] || has[NQ_TRANSPOSE | NQ_MIRROR],
                       .halves_middle_layer = has[NQ_MIRROR],
                       .folds = is_empty};
}

nq_symmetry nq_symmetry_of(const nq_board *board) {
  if (board->n == 1) return (nq_symmetry){0};
  bool has[NQ_IMAGES];
  for (int image = 0; image < NQ_IMAGES; image++) has[image] = nq_board_is_own_image(board, image);
  return board->n % 2 ? of_odd_board(has) : of_even_board(has, nq_board_is_empty(board));
}

static unsigned ties(bool is_rival, nq_set set, nq_set a) {
  assert(!is_rival || set.level <= a.level);
  return is_rival && set.level == a.level;
}

static unsigned reversals(bool up_to_reversal, nq_set set) {
  return up_to_reversal && !set.is_palindrome ? 2 : 1;
}

// A cell stands for itself and for one more cell for each rival. If some rivals tie with a, that
// many of the other cells are counted too, and they share the weight equally.
unsigned nq_weight_under(const nq_symmetry *symmetry, bool stands_for_two, nq_set a, nq_set b,
                         nq_set c, nq_set d) {
  const unsigned cells = 1U + symmetry->b_is_rival + symmetry->c_is_rival + symmetry->d_is_rival;
  const unsigned counted = 1 + ties(symmetry->b_is_rival, b, a) + ties(symmetry->c_is_rival, c, a) +
                           ties(symmetry->d_is_rival, d, a);
  return NQ_SPLIT_DENOMINATOR * cells / counted * (stands_for_two ? 2 : 1) *
         reversals(symmetry->a_up_to_reversal, a) * reversals(symmetry->c_up_to_reversal, c);
}
