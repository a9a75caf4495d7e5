// Which cells a scheme counts, and the weights that make up for the rest. docs/split-symmetry.md
// has the proofs.
//
// A cell (a, b, c, d) gives the first colour's even rows, odd rows, even columns and odd columns. A
// symmetry of the board takes it to a cell with as many solutions, so only one of the two need be
// counted.
#pragma once

#include "split/scheme/sets.h"

// Up to four sets can tie and share a weight of 8 or 4, and only a tie of three leaves a fraction.
enum { NQ_SPLIT_DENOMINATOR = 3 };

// A zeroed value counts every cell, with weight 1.
typedef struct {
  // A rival is a set that some symmetry exchanges with a. No rival may have a higher level than a.
  bool b_is_rival, c_is_rival, d_is_rival;

  // Boards of odd size: of a set and its reversal, only the smaller is counted.
  bool a_up_to_reversal, c_up_to_reversal;

  // Boards of even size: a symmetry that exchanges the colours takes layer k to layer n/2 - k, so
  // the upper layers are left out. The middle layer is its own partner, and is halved instead.
  bool pairs_layers, halves_middle_layer;

  bool folds; // see window/fold.h
} nq_symmetry;

// The rules that use the board's symmetries. The board must have been through nq_board_settle.
nq_symmetry nq_symmetry_of(const nq_board *board);

// The weight, in thirds, of a cell that the rules keep. `stands_for_two` tells whether its layer is
// paired or halved.
unsigned nq_weight_under(const nq_symmetry *symmetry, bool stands_for_two, nq_set a, nq_set b,
                         nq_set c, nq_set d);
