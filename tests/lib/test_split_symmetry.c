// The cells that the schemes keep and their weights, against the board's symmetries themselves.
#include "core/board.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <string.h>

// ---- Weights, on boards too large to count ----

static nq_u128 choose(int n, int k) {
  nq_u128 ways = k >= 0 && k <= n;
  for (int i = 0; i < k && ways; i++) ways = ways * (unsigned)(n - i) / (unsigned)(i + 1);
  return ways;
}

// Sets that have the same level and are both palindromes, or both not, have the same weights. So
// the sets are sorted into these few kinds, and one of each kind stands for the rest.
typedef struct {
  nq_set example[4];
  uint64_t sets[4];
} kinds;

static void add_kind(kinds *kinds, nq_set set, uint32_t level, uint64_t sets) {
  const int kind = 2 * (set.level == level) + set.is_palindrome;
  kinds->example[kind] = set;
  kinds->sets[kind] += sets;
}

static nq_u128 weight_of_tile(const nq_tiling *tiling, const nq_tile *tile) {
  const uint32_t level = tile->rows[NQ_EVEN].set->level;
  const int width = tiling->lattice[0][0].n / 2;
  const bool pairs = tiling->listing == NQ_IN_PAIRS;
  kinds of[4] = {0};
  for (const nq_set *a = tile->rows[0].set; a < tile->rows[0].set + tile->rows[0].count; a++)
    add_kind(&of[0], *a, level, 1 + (pairs && !a->is_palindrome));
  for (const nq_set *b = tile->rows[1].set; b < tile->rows[1].set + tile->rows[1].count; b++)
    add_kind(&of[1], *b, level, 1 + (pairs && nq_folded(b->members, width, NQ_ODD) != b->members));
  for (int parity = 0; parity < 2; parity++)
    for (int i = 0; i < tile->columns[parity].count; i++)
      add_kind(&of[2 + parity], tile->columns[parity].set[i], level, 1);

  nq_u128 thirds = 0;
  for (int all = 0; all < 4 * 4 * 4 * 4; all++) {
    nq_u128 cells = 1;
    nq_set set[4];
    for (int i = 0; i < 4; i++) {
      cells *= of[i].sets[all >> 2 * i & 3];
      set[i] = of[i].example[all >> 2 * i & 3];
    }
    if (cells)
      thirds += cells * nq_cell_weight(tiling, tile->layer, set[0], set[1], set[2], set[3]);
  }
  return thirds;
}

static void each_layer_weighs_as_much_as_it_has_cells(void **state) {
  FOR_EACH_SPLIT_SCHEME(kind) for (int n = 2; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    nq_scheme scheme;
    assert_int_equal(nq_scheme_open(&scheme, kind, &board), NQ_OK);
    const nq_tiling *tiling = scheme.description;
    nq_u128 thirds[NQ_MAX_WIDTH + 1] = {0};
    for (const nq_tile *tile = tiling->tile; tile < tiling->tile + tiling->tiles; tile++)
      thirds[tile->layer->k] += weight_of_tile(tiling, tile);
    for (int k = 0; k <= (n + 1) / 2; k++) {
      const nq_u128 row_sets = choose((n + 1) / 2, k) * choose(n / 2, k - n % 2);
      const unsigned layers = n % 2 || 4 * k == n ? 1 : 4 * k < n ? 2 : 0;
      assert_true(thirds[k] == NQ_SPLIT_DENOMINATOR * layers * row_sets * row_sets);
    }
    nq_scheme_close(&scheme);
  }
}

// The first colour's rows and columns, on the whole board.
typedef struct {
  uint32_t rows, columns;
} lines;

static lines image_of(int n, lines cell, int image) {
  if (image & NQ_MIRROR) cell.columns = nq_reversed(cell.columns, n);
  if (image & NQ_FLIP) cell.rows = nq_reversed(cell.rows, n);
  if (image & NQ_TRANSPOSE) cell = (lines){cell.columns, cell.rows};
  const nq_square corner = nq_square_image(n, (nq_square){0, 0}, image);
  const uint32_t to_other_colour = (corner.row + corner.column) % 2 ? nq_low_bits(n) : 0;
  return (lines){cell.rows ^ to_other_colour, cell.columns ^ to_other_colour};
}

static const nq_set *find(nq_sets sets, uint32_t whole, int parity) {
  const uint32_t own = whole & (parity ? 0xaaaaaaaa : 0x55555555);
  for (const nq_set *set = sets.set; set < sets.set + sets.count; set++)
    if (nq_interleaved(set->members, 0) << parity == own) return set;
  return NULL;
}

// The sum of the cell's weights in all the tasks that hold it.
static unsigned weight_in_tasks(const nq_tiling *tiling, lines cell) {
  unsigned thirds = 0;
  for (const nq_tile *tile = tiling->tile; tile < tiling->tile + tiling->tiles; tile++) {
    if (!nq_tasks_in(tile) || tile->layer->k != nq_popcount(cell.rows & 0x55555555)) continue;
    nq_task task = nq_task_of(tiling, tile->first_task);
    if (!find(nq_task_rows(&task, NQ_EVEN), cell.rows, NQ_EVEN)) continue;
    const nq_set *c = find(tile->columns[NQ_EVEN], cell.columns, NQ_EVEN);
    const nq_set *d = find(tile->columns[NQ_ODD], cell.columns, NQ_ODD);
    for (uint64_t number = tile->first_task; c && d && number < tile[1].first_task; number++) {
      task = nq_task_of(tiling, number);
      const nq_set *a = find(nq_task_rows(&task, NQ_EVEN), cell.rows, NQ_EVEN);
      const nq_set *b = find(nq_task_rows(&task, NQ_ODD), cell.rows, NQ_ODD);
      if (b) thirds += nq_cell_weight(tiling, tile->layer, *a, *b, *c, *d);
    }
  }
  return thirds;
}

// Equal and reversed sets, which tie, would be rare by chance.
static lines random_cell(int n, uint64_t *random) {
  const int k = n % 2 + (int)nq_random_below(random, (uint64_t)n / 2 + 1);
  uint16_t set[4];
  for (int i = 0; i < 4; i++) {
    const int width = (n + 1 - i % 2) / 2, earlier = n % 2 ? i % 2 : i / 2;
    set[i] = random_set(width, k - (i % 2) * (n % 2), random);
    if (earlier < i && nq_random_below(random, 3) == 0)
      set[i] = nq_random(random) % 2 ? set[earlier] : (uint16_t)nq_reversed(set[earlier], width);
  }
  return (lines){nq_interleaved(set[0], set[1]), nq_interleaved(set[2], set[3])};
}

// Over all 8 symmetries, each of an orbit's cells comes up 8 / its size times.
static void the_images_of_a_cell_weigh_what_its_orbit_does(void **state) {
  uint64_t random = 1;
  FOR_EACH_SPLIT_SCHEME(kind) for (int n = 2; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    nq_scheme scheme;
    assert_int_equal(nq_scheme_open(&scheme, kind, &board), NQ_OK);
    for (int sample = 0; sample < (n < 24 ? 60 : 15); sample++) {
      const lines cell = random_cell(n, &random);
      unsigned thirds = 0;
      for (int image = 0; image < NQ_IMAGES; image++)
        thirds += weight_in_tasks(scheme.description, image_of(n, cell, image));
      assert_int_equal(thirds, NQ_SPLIT_DENOMINATOR * NQ_IMAGES);
    }
    nq_scheme_close(&scheme);
  }
}

// ---- Boards with some of the symmetries ----

// Blocks a few random squares, and perhaps places a queen, with all their images under two
// symmetries.
static nq_board symmetric_board(int n, int first, int second, bool with_queen, uint64_t *random) {
  nq_board board = empty_board(n);
  for (int i = 0; i < 3; i++) {
    nq_square square = {(int)nq_random_below(random, (uint64_t)n),
                        (int)nq_random_below(random, (uint64_t)n)};
    for (int step = 0; step < NQ_IMAGES; step++) {
      (with_queen && !i ? nq_board_place : nq_board_block)(&board, square.row, square.column);
      square = nq_square_image(n, square, step % 2 ? second : first);
      const nq_square other = nq_square_image(n, square, first);
      if (!with_queen || i) nq_board_block(&board, other.row, other.column);
    }
  }
  return board;
}

static void every_group_of_symmetries_gives_the_right_count(void **state) {
  uint64_t random = 2;
  uint32_t rules_seen = 0;
  bool seen[256] = {false};
  for (int n = 8; n <= 12; n++)
    for (int pair = 0; pair < 2 * NQ_IMAGES * NQ_IMAGES; pair++) {
      const nq_board board = symmetric_board(n, pair % 8, pair / 8 % 8, pair >= 64, &random);
      const uint64_t expected = count_with(&board, "vector", fastest_kernel(), 1);
      if (!expected) continue;
      assert_int_equal(count_with(&board, "split", fastest_kernel(), 1), expected);
      const nq_symmetry rules = nq_symmetry_of(&board);
      const int key = rules.b_is_rival | rules.c_is_rival << 1 | rules.d_is_rival << 2 |
                      rules.a_up_to_reversal << 3 | rules.c_up_to_reversal << 4 |
                      rules.pairs_layers << 5 | rules.halves_middle_layer << 6 | n % 2 << 7;
      rules_seen += !seen[key];
      seen[key] = true;
    }
  // There are 10 groups. On odd boards some of them give the same rules, which leaves 7.
  assert_int_equal(rules_seen, 10 + 7);
}

static void blocked_diagonals_leave_an_eighth_of_the_work(void **state) {
  for (int n = 19; n <= 20; n++) {
    nq_board board = empty_board(n);
    for (int i = 0; i < n; i++) board.allowed[i] &= ~(1U << i | 1U << (n - 1 - i));
    rig before, after;
    open_rig_with(&before, &nq_split_1, &board, NQ_PORTABLE, 0);
    open_rig_with(&after, &nq_split_2, &board, NQ_PORTABLE, 0);
    assert_true(5 * nq_total_cost(&after.plan.costs) < nq_total_cost(&before.plan.costs));
    close_rig(&before);
    close_rig(&after);
  }
}

// ---- The large boards' tasks, on small boards ----

static nq_task_size size_in_use;
static bool large_levels_last, fixes_odd_rows;

int __wrap_nq_best_fixed_parity(const nq_tiling *tiling) { return fixes_odd_rows; }

static nq_task_size given_size(const nq_tiling *tiling, const nq_layer *layer) {
  return size_in_use;
}

static nq_status open_in_chains(nq_scheme *scheme) {
  return nq_tile_board(scheme, (nq_tiling_rules){.uses_symmetry = true,
                                                 .chains = true,
                                                 .large_levels_last = large_levels_last,
                                                 .task_size = given_size});
}

static const nq_scheme_kind in_chains = {.name = "chains", .open = open_in_chains};

static void assert_layers_match_split_1(int n, nq_task_size size, uint64_t memory_bytes) {
  const nq_board board = empty_board(n);
  const nq_scheme_kind *const schemes[] = {&nq_split_1, &in_chains};
  nq_u128 thirds[2][NQ_MAX_WIDTH + 1];
  size_in_use = size;
  for (int i = 0; i < 2; i++) {
    rig rig;
    open_rig_with(&rig, schemes[i], &board, fastest_kernel(), i ? memory_bytes : 0);
    count_layers(&rig, thirds[i]);
    close_rig(&rig);
  }
  assert_true(thirds[0][n / 4] > 0);
  assert_memory_equal(thirds[0], thirds[1], sizeof *thirds);
}

// The row sets are those of N = 22 to 32. The limits on column sets are scaled down with the board.
static void chains_and_cut_columns_change_no_layer(void **state) {
  static const int odd_rows[] = {4, 8, 12, 16, 24};
  for (int n = 10; n <= 16; n++)
    for (size_t i = 0; i < NQ_LENGTH(odd_rows); i++) {
      const int even_rows = n % 2 ? 4 << i % 4 : n;
      fixes_odd_rows = n % 2 && i > 0;
      large_levels_last = i % 2;
      assert_layers_match_split_1(n, (nq_task_size){even_rows, odd_rows[i], 12 * (int)i}, 0);
    }
  assert_layers_match_split_1(12, (nq_task_size){5, 3, 0},
                              0); // tiles that cut their chains
}

static void small_windows_of_chains_change_no_layer(void **state) {
  large_levels_last = true;
  fixes_odd_rows = false;
  assert_layers_match_split_1(18, (nq_task_size){18, 16, 0}, NQ_LEAST_SCRATCH + (1 << 16));
}

static void small_windows_with_the_odd_rows_fixed_change_no_layer(void **state) {
  fixes_odd_rows = true;
  assert_layers_match_split_1(17, (nq_task_size){16, 24, 0}, NQ_LEAST_SCRATCH + (1 << 16));
}

static void an_audit_fixes_the_rows_that_the_count_moves(void **state) {
  const nq_board board = empty_board(13);
  size_in_use = (nq_task_size){8, 4, 0};
  fixes_odd_rows = true;
  rig rig;
  open_rig_with(&rig, &in_chains, &board, fastest_kernel(), 0);
  nq_u128 thirds = 0;
  for (uint64_t number = 0; number < rig.plan.scheme.tasks; number++) {
    const nq_task task = nq_task_of(rig.tiling, number);
    assert_int_equal(nq_shape_of(&nq_cpu_backend, rig.tiling, &task).fixed_parity, NQ_ODD);
    assert_int_equal(nq_other_shape_of(&nq_cpu_backend, rig.tiling, &task).fixed_parity, NQ_EVEN);
    const nq_u128 recounted = nq_split_engine.recount(&rig.worker, number);
    assert_true(recounted == nq_split_engine.count(&rig.worker, number));
    thirds += recounted;
  }
  assert_int_equal(thirds, NQ_SPLIT_DENOMINATOR * 73712);
  close_rig(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_layer_weighs_as_much_as_it_has_cells),
      cmocka_unit_test(the_images_of_a_cell_weigh_what_its_orbit_does),
      cmocka_unit_test(every_group_of_symmetries_gives_the_right_count),
      cmocka_unit_test(blocked_diagonals_leave_an_eighth_of_the_work),
      cmocka_unit_test(chains_and_cut_columns_change_no_layer),
      cmocka_unit_test(small_windows_of_chains_change_no_layer),
      cmocka_unit_test(small_windows_with_the_odd_rows_fixed_change_no_layer),
      cmocka_unit_test(an_audit_fixes_the_rows_that_the_count_moves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
