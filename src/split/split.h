// The colour split. Queens on squares of different colours share no diagonal, so a count is a sum
// of products of one-colour counts, and no solution is ever visited. That identity is the basis of
// Sergii Cherepanov's ColorSplit and Peter Allen Webb's pnqueens. Here each colour is split again,
// by the parity of its rows, and its two parts are joined 512 pairs at a time.
//
// docs/split.md explains the method and its words. Read the code in this order:
//
//   scheme/      which cells a task holds, and their weights
//   placements/  lists the queens of one sub-lattice
//   join/        turns the lists of two sub-lattices into a matrix of counts
//   window/      fits a task into memory, and multiplies the two colours' matrices
//   gpu/         does a window's joins and products on a GPU
//
// The files of this folder put those parts together:
//
//   route.h       takes a task's windows in steps, by first_route.c or an audit's second_route.c
//   spot_check.h  counts a few cells of each window again
//   memory.h      divides the memory among threads and stores
//   task_time.h   estimates how long a task would take
//   split.c       defines the engine
#pragma once

#include "core/run/engine.h"

extern const nq_engine nq_split_engine;
