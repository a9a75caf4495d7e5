#include "split/scheme/symmetry.h"

#include <assert.h>

// The transposition exchanges a with c. On a board of even size the half turn exchanges a with b,
// the other transposition exchanges it with d, and the mirror exchanges the colours. On a board of
// odd size every line keeps its parity, and the two mirrors reverse a and c separately.
nq_symmetry nq_symmetry_of_empty_board(int n) {
  if (n == 1) return (nq_symmetry){0};
  const bool is_even = n % 2 == 0;
  return (nq_symmetry){.b_is_rival = is_even,
                       .c_is_rival = true,
                       .d_is_rival = is_even,
                       .a_up_to_reversal = !is_even,
                       .c_up_to_reversal = !is_even,
                       .pairs_layers = is_even,
                       .halves_middle_layer = is_even,
                       .folds = is_even};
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
