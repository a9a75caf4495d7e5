// Partial sums for N = 25 to 28, published by Sergii Cherepanov in the results of
// github.com/SergeyChere/colorsplit-nqueens (MIT licence). A chunk holds the first colour's row
// sets that have the same top 12 bits and are the least of their orbits. Each counts with its
// orbit's size, and each of its column sets with 2, 1 or 0 as that ranks above, level with or below
// it.
#include "support/split_rig.h"
#include "support/support.h"

static const uint32_t EVEN = 0x55555555, ODD = 0xaaaaaaaa;

static uint64_t rank_of(uint32_t set, int n) {
  const uint32_t mirror = nq_reversed(set, n), odd = ODD & nq_low_bits(n);
  if (n % 2)
    return NQ_MIN((uint64_t)(set & ODD) << n | (set & EVEN),
                  (uint64_t)(mirror & ODD) << n | (mirror & EVEN));
  const uint64_t u = NQ_MIN(set & odd, ~set & odd), v = NQ_MIN(mirror & odd, ~mirror & odd);
  return NQ_MIN(u, v) << n | NQ_MAX(u, v);
}

// Zero unless the set is the least of its orbit.
static uint64_t orbit_size(uint32_t rows, int n) {
  const uint32_t all = nq_low_bits(n), mirror = nq_reversed(rows, n);
  const uint32_t images[] = {rows, mirror, rows ^ all, mirror ^ all};
  const uint64_t symmetries = n % 2 ? 2 : 4;
  uint64_t fixing = 1;
  for (uint64_t i = 1; i < symmetries; i++) {
    if (images[i] < rows) return 0;
    fixing += images[i] == rows;
  }
  return symmetries / fixing;
}

static uint64_t sum_window(rig *rig, nq_window *window, uint16_t b) {
  const nq_shape shape = window->shape;
  const int n = rig->plan.scheme.board.n;
  const uint64_t own_rank = rank_of(nq_interleaved(shape.fixed_rows.set->members, b), n);
  for (int colour = 0; colour < 2; colour++) nq_window_fill(window, colour, b, &rig->worker);
  uint64_t sum = 0;
  for (int i = 0; i < shape.columns[0].count; i++)
    for (int j = 0; j < shape.columns[1].count; j++) {
      const uint64_t solutions = (uint64_t)count_in(rig, window, 0, (nq_cell){0, {i, j}}) *
                                 count_in(rig, window, 1, (nq_cell){0, {i, j}});
      if (!solutions) continue;
      const uint64_t rank = rank_of(
          nq_interleaved(window->columns[0].set[i].members, window->columns[1].set[j].members), n);
      sum += solutions * ((rank > own_rank) + (rank >= own_rank));
    }
  return sum;
}

static uint64_t sum_rows(rig *rig, uint32_t rows) {
  static nq_layer layers[NQ_MAX_WIDTH + 1];
  static nq_set columns[NQ_MAX_WIDTH + 1][2][1 << 12];
  const int n = rig->plan.scheme.board.n, k = nq_popcount(rows & EVEN), queens = nq_popcount(rows);
  if (queens != 2 * k - n % 2 || !nq_colour_can_hold(n, NQ_MAX(queens, n - queens))) return 0;
  nq_set lines[2] = {0};
  for (int row = 0; row < n; row++) lines[row % 2].members |= (rows >> row & 1) << row / 2;

  layers[k] = layer_of(n, k);
  nq_shape whole = {.backend = &nq_cpu_backend,
                    .tiling = rig->tiling,
                    .layer = &layers[k],
                    .fixed_rows = {lines, 1}};
  for (int parity = 0; parity < 2; parity++) {
    const nq_set_rule rule = {.width = (n + 1 - parity) / 2,
                              .open = rig->tiling->lattice[0][parity].open_columns,
                              .size = layers[k].queens[parity][parity]};
    whole.columns[parity] = (nq_sets){columns[k][parity], nq_list_sets(rule, columns[k][parity])};
  }
  const nq_windows windows = nq_cut_into_windows(whole, rig->worker.scratch_bytes, 0);
  uint64_t sum = 0;
  for (int i = 0; i < windows.count; i++)
    sum += sum_window(rig, open_window(rig, &windows, i), lines[1].members);
  return sum;
}

static uint64_t sum_chunk(int n, uint32_t chunk) {
  const nq_board board = empty_board(n);
  rig rig;
  open_rig(&rig, &board, fastest_kernel(), 0);
  uint64_t sum = 0;
  for (uint32_t rows = chunk << (n - 12); rows >> (n - 12) == chunk; rows++)
    if (orbit_size(rows, n)) sum += orbit_size(rows, n) * sum_rows(&rig, rows);
  close_rig(&rig);
  return sum;
}

static void light_chunks_match(void **state) {
  assert_int_equal(sum_chunk(25, 4031), 289992);
  assert_int_equal(sum_chunk(25, 4070), 55992);
  assert_int_equal(sum_chunk(26, 2046), 19384);
  assert_int_equal(sum_chunk(27, 4088), 134992);
  assert_int_equal(sum_chunk(28, 2047), 1968);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(light_chunks_match)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
