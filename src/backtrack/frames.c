#include "backtrack/frames.h"

#include <stdlib.h>

static nq_frame mirrored(int n, nq_frame f) {
  return (nq_frame){.top = (uint8_t)(n - 1 - f.top),
                    .bottom = (uint8_t)(n - 1 - f.bottom),
                    .left = f.right,
                    .right = f.left};
}

static nq_frame transposed(nq_frame f) {
  return (nq_frame){.top = f.left, .bottom = f.right, .left = f.top, .right = f.bottom};
}

// Of each orbit, only the frame that sorts first is searched. Side queens near the middle rows sort
// first, since they attack the most squares in the upper rows, where a search branches most.
static int sort_key(int n, nq_frame f) {
  const int off_centre = abs(2 * f.left - (n - 1)) + abs(2 * f.right - (n - 1));
  return (((off_centre * n + f.top) * n + f.bottom) * n + f.left) * n + f.right;
}

// The size of the frame's orbit, or 0 if another frame of that orbit sorts first.
static int orbit_size(int n, nq_frame frame) {
  const int own = sort_key(n, frame);
  int symmetries = 1;
  for (int step = 1; step < 8; step++) { // the two reflections in turn reach all 8 images
    frame = step % 2 ? transposed(frame) : mirrored(n, frame);
    if (sort_key(n, frame) < own) return 0;
    symmetries += sort_key(n, frame) == own;
  }
  return 8 / symmetries;
}

// A queen in a corner is on two edges, so two of the four squares may be the same.
static bool is_free_of_attacks(int n, nq_frame f) {
  const int row[] = {0, n - 1, f.left, f.right}, column[] = {f.top, f.bottom, 0, n - 1};
  for (int i = 1; i < 4; i++)
    for (int j = 0; j < i; j++) {
      const int down = abs(row[i] - row[j]), across = abs(column[i] - column[j]);
      if ((down || across) && (!down || !across || down == across)) return false;
    }
  return true;
}

size_t nq_list_frames(int n, nq_frame *frames) {
  size_t count = 0;
  nq_frame f;
  for (f.top = 0; f.top < n; f.top++)
    for (f.bottom = 0; f.bottom < n; f.bottom++)
      for (f.left = 0; f.left < n; f.left++)
        for (f.right = 0; f.right < n; f.right++) {
          f.orbit = (uint8_t)orbit_size(n, f);
          if (!f.orbit || !is_free_of_attacks(n, f)) continue;
          if (frames) frames[count] = f;
          count++;
        }
  return count;
}

nq_board nq_frame_board(int n, nq_frame frame) {
  nq_board board;
  nq_board_init(&board, n);
  nq_board_place(&board, 0, frame.top);
  nq_board_place(&board, n - 1, frame.bottom);
  nq_board_place(&board, frame.left, 0);
  nq_board_place(&board, frame.right, n - 1);
  return board;
}
