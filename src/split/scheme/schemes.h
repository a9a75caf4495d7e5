// The split's schemes, which divide a board's cells into tasks. Saved counts depend on every number
// in this folder, so a scheme must never change. docs/split-schemes.md defines them.
//
//   lattice.h   the four sub-lattices of a board
//   sets.h      sets of rows or columns, and their levels
//   symmetry.h  which cells are counted, and their weights
//   tiling.h    layers, tiles and tasks
//   schemes.c   the sizes and rules that each scheme chooses
#pragma once

#include "core/scheme.h"

extern const nq_scheme_kind nq_split_1, nq_split_2, nq_split_3;
