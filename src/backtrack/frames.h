// A frame fixes the queens on the four edges of an empty board. The board's 8 symmetries map
// frames to frames, so one frame of each orbit is searched, and its count multiplied.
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
