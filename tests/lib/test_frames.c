// The listed frames, with their images under the 8 symmetries, are all the frames, each once.
#include "backtrack/frames.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static uint32_t claimed_by[NQ_MAX_N][NQ_MAX_N][NQ_MAX_N][NQ_MAX_N];

// Moves the queens square by square, and reads the frame off the edges again.
static nq_frame image_of(int n, nq_frame frame, int symmetry) {
  const int queens[][2] = {
      {0, frame.top}, {n - 1, frame.bottom}, {frame.left, 0}, {frame.right, n - 1}};
  nq_frame image = {0};
  for (int i = 0; i < 4; i++) {
    int row = queens[i][symmetry & 1], column = queens[i][~symmetry & 1];
    if (symmetry & 2) row = n - 1 - row;
    if (symmetry & 4) column = n - 1 - column;
    if (row == 0) image.top = (uint8_t)column;
    if (row == n - 1) image.bottom = (uint8_t)column;
    if (column == 0) image.left = (uint8_t)row;
    if (column == n - 1) image.right = (uint8_t)row;
  }
  return image;
}

// Returns the number of distinct images.
static int claim_images(int n, nq_frame frame, uint32_t claimant) {
  int images = 0;
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    const nq_frame f = image_of(n, frame, symmetry);
    uint32_t *const owner = &claimed_by[f.top][f.bottom][f.left][f.right];
    assert_true(!*owner || *owner == claimant);
    images += !*owner;
    *owner = claimant;
  }
  return images;
}

static bool queens_are_at_peace(int n, nq_frame f) {
  const nq_board board = nq_frame_board(n, f);
  return board.allowed[0] && board.allowed[n - 1] && board.allowed[f.left] &&
         board.allowed[f.right];
}

static void assert_orbits_cover_the_frames(int n) {
  const size_t count = nq_list_frames(n, NULL);
  nq_frame *frames = test_calloc(count + 1, sizeof *frames);
  assert_int_equal(nq_list_frames(n, frames), count);
  memset(claimed_by, 0, sizeof claimed_by);
  for (uint32_t i = 0; i < count; i++)
    assert_int_equal(claim_images(n, frames[i], i + 1), frames[i].orbit);
  test_free(frames);

  for (int code = 0; code < n * n * n * n; code++) {
    const nq_frame f = {code % n, code / n % n, code / n / n % n, code / n / n / n, 0};
    assert_int_equal(claimed_by[f.top][f.bottom][f.left][f.right] != 0, queens_are_at_peace(n, f));
  }
}

static void orbits_cover_every_frame_once(void **state) {
  for (int n = 1; n <= 17; n++) assert_orbits_cover_the_frames(n);
  assert_orbits_cover_the_frames(NQ_MAX_N);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(orbits_cover_every_frame_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
