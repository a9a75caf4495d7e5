// A frame fixes the queens on the four edges of an empty board. The frames that the board's 8
// symmetries map to each other are an orbit, and they all have the same count. So we search one
// frame of each orbit, and multiply its count by the size of the orbit.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  uint8_t top, bottom; // the columns of the queens in the first and last rows
  uint8_t left, right; // the rows of the queens in the first and last columns
  uint8_t orbit;       // how many frames the symmetries map this one to
} nq_frame;

// Writes one frame for each orbit, unless `frames` is NULL, and returns their number. Journals
// depend on the order.
size_t nq_list_frames(int n, nq_frame *frames);

nq_board nq_frame_board(int n, nq_frame frame);
