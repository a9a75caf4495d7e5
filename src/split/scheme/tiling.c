#include "split/scheme/tiling.h"

#include "core/board.h"
#include "split/scheme/fold.h"
#include "util/bits.h"

#include <assert.h>
#include <stdlib.h>

static int width_of(const nq_tiling *tiling, int parity) {
  const nq_lattice *lattice = &tiling->lattice[parity][parity];
  return (lattice->n + 1 - lattice->row_parity) / 2;
}

int nq_open_rows(const nq_tiling *tiling) {
  return nq_popcount(tiling->lattice[0][0].open_rows) +
         nq_popcount(tiling->lattice[1][1].open_rows);
}

static bool is_middle(const nq_tiling *tiling, const nq_layer *layer) {
  return 4 * layer->k == tiling->lattice[0][0].n;
}

bool nq_is_halved(const nq_tiling *tiling, const nq_layer *layer) {
  return tiling->symmetry.halves_middle_layer && is_middle(tiling, layer);
}

// The colour has the edge line in queens / width of the sets, and then no fold helps. The folds
// pair off nearly all the other sets.
double nq_share_joined(const nq_tiling *tiling, int queens) {
  if (!tiling->symmetry.folds) return 1;
  const double with_edge = (double)queens / width_of(tiling, NQ_ODD);
  return with_edge + (1 - with_edge) / 2;
}

// ---- Layers and tiles ----

typedef struct {
  nq_tiling *tiling;
  nq_tiling_rules rules;
  nq_set *unused; // where the next sets go
  uint64_t tasks;
} builder;

static nq_sets add_sets(builder *build, nq_set_rule rule) {
  const nq_sets sets = {build->unused, nq_list_sets(rule, build->unused)};
  build->unused += sets.count;
  return sets;
}

// On a board of odd size any ranking of the even sets will do. Making each tile a level of its own
// gives the fewest ties that tiles of this size can have.
static void rank_by_tile(nq_set *sets, int count, int tile_size) {
  const int tiles = NQ_DIVIDE_UP(count, tile_size);
  for (int tile = 0; tile < tiles; tile++)
    for (int i = count * tile / tiles; i < count * (tile + 1) / tiles; i++)
      sets[i].level = (uint32_t)tile;
}

// All the layer's sets, as one tile that no level limits.
static nq_tile whole_layer(builder *build, const nq_layer *layer, int tile_size) {
  const nq_tiling *tiling = build->tiling;
  const nq_symmetry *symmetry = &tiling->symmetry;
  nq_set_rule rows[2], columns[2];
  for (int parity = 0; parity < 2; parity++) {
    const nq_lattice *lattice = &tiling->lattice[parity][parity];
    rows[parity] = columns[parity] = (nq_set_rule){.width = width_of(tiling, parity),
                                                   .size = layer->queens[parity][parity],
                                                   .by_necklace = symmetry->folds};
    rows[parity].open = lattice->open_rows;
    columns[parity].open = lattice->open_columns;
  }
  rows[NQ_EVEN].up_to_reversal = symmetry->a_up_to_reversal || symmetry->folds;
  rows[NQ_ODD].up_to_fold = symmetry->folds;
  columns[NQ_EVEN].up_to_reversal = symmetry->c_up_to_reversal;
  // The mirror hands the last row to the other colour, so half of the cells give it to the first.
  if (nq_is_halved(tiling, layer)) rows[NQ_ODD].required = nq_edge_line(rows[NQ_ODD].width, NQ_ODD);

  nq_tile whole = {.layer = layer};
  nq_set *const even_rows = build->unused;
  for (int parity = 0; parity < 2; parity++) whole.rows[parity] = add_sets(build, rows[parity]);
  for (int parity = 0; parity < 2; parity++)
    whole.columns[parity] = add_sets(build, columns[parity]);
  if (symmetry->c_up_to_reversal) {
    rank_by_tile(even_rows, whole.rows[NQ_EVEN].count, tile_size);
    whole.columns[NQ_EVEN] = whole.rows[NQ_EVEN];
  }
  return whole;
}

static nq_sets up_to_level(nq_sets sets, uint32_t level) {
  return (nq_sets){sets.set, nq_sets_below(sets, level + 1)};
}

static void add_tile(builder *build, nq_tile whole, nq_sets even_rows, int odd_sets_per_task) {
  const nq_symmetry *symmetry = &build->tiling->symmetry;
  const uint32_t level = even_rows.set->level;
  nq_tile *tile = &build->tiling->tile[build->tiling->tiles++];
  *tile = whole;
  tile->rows[NQ_EVEN] = even_rows;
  if (symmetry->b_is_rival) tile->rows[NQ_ODD] = up_to_level(whole.rows[NQ_ODD], level);
  if (symmetry->c_is_rival) tile->columns[NQ_EVEN] = up_to_level(whole.columns[NQ_EVEN], level);
  if (symmetry->d_is_rival) tile->columns[NQ_ODD] = up_to_level(whole.columns[NQ_ODD], level);
  tile->first_task = build->tasks;
  build->tasks += (uint64_t)NQ_DIVIDE_UP(tile->rows[NQ_ODD].count, odd_sets_per_task);
}

static void add_tiles(builder *build, const nq_layer *layer) {
  const nq_task_size size = build->rules.task_size(build->tiling, layer);
  assert(size.even_sets <= NQ_MAX_TASK_SETS && size.odd_sets <= NQ_MAX_TASK_SETS);
  const int tile_size = size.even_sets / nq_sets_in_each(build->tiling);
  const int odd_sets_per_task = size.odd_sets / nq_sets_in_each(build->tiling);
  assert(tile_size > 0 && odd_sets_per_task > 0);

  const nq_tile whole = whole_layer(build, layer, tile_size);
  for (nq_sets rest = whole.rows[NQ_EVEN]; rest.count;) {
    const nq_sets level = up_to_level(rest, rest.set->level);
    const int tiles = NQ_DIVIDE_UP(level.count, tile_size);
    for (int i = 0; i < tiles; i++)
      add_tile(build, whole, nq_part_of(level, i, tiles), odd_sets_per_task);
    rest = (nq_sets){rest.set + level.count, rest.count - level.count};
  }
}

// Every row and every column has one queen, so k fixes the number on the other three sub-lattices.
static void add_layer(builder *build, int k) {
  nq_tiling *tiling = build->tiling;
  const int n = tiling->lattice[0][0].n, on_eo = width_of(tiling, NQ_EVEN) - k;
  const int queens[2][2] = {{k, on_eo}, {on_eo, width_of(tiling, NQ_ODD) - on_eo}};
  nq_layer *layer = &tiling->layer[k];
  *layer = (nq_layer){
      .k = k, .can_have_solutions = nq_colour_can_hold(n, NQ_MAX(2 * on_eo, n - 2 * on_eo))};
  layer->stands_for_two =
      is_middle(tiling, layer) ? nq_is_halved(tiling, layer) : tiling->symmetry.pairs_layers;
  for (int row = 0; row < 2; row++)
    for (int column = 0; column < 2; column++) {
      layer->queens[row][column] = queens[row][column] - tiling->lattice[row][column].placed;
      if (layer->queens[row][column] < 0) return;
    }
  add_tiles(build, layer);
}

nq_status nq_tile_board(nq_scheme *scheme, nq_tiling_rules rules) {
  const int n = scheme->board.n;
  const size_t sets = (size_t)1 << (n + 1) / 2; // of one parity, in all the layers together
  scheme->bytes = sizeof(nq_tiling) + (sets + 1) * sizeof(nq_tile) + 4 * sets * sizeof(nq_set);
  nq_tiling *tiling = scheme->description = malloc(scheme->bytes);
  if (!tiling) return NQ_OUT_OF_MEMORY;
  *tiling = (nq_tiling){.symmetry = rules.symmetry, .tile = (nq_tile *)(tiling + 1)};
  builder build = {.tiling = tiling, .rules = rules, .unused = (nq_set *)(tiling->tile + sets + 1)};

  nq_board board = scheme->board;
  if (nq_board_settle(&board)) {
    for (int row = 0; row < 2; row++)
      for (int column = 0; column < 2; column++)
        tiling->lattice[row][column] = nq_lattice_of(&board, row, column);
    const int last_k = rules.symmetry.pairs_layers ? n / 4 : width_of(tiling, NQ_EVEN);
    for (int k = 0; k <= last_k; k++) add_layer(&build, k);
  }
  assert((size_t)tiling->tiles <= sets && (char *)build.unused <= (char *)tiling + scheme->bytes);
  tiling->tile[tiling->tiles] = (nq_tile){.first_task = build.tasks};
  scheme->tasks = build.tasks;
  scheme->denominator = NQ_SPLIT_DENOMINATOR;
  return NQ_OK;
}

// ---- Tasks ----

static const nq_tile *tile_of(const nq_tiling *tiling, uint64_t task) {
  assert(task < tiling->tile[tiling->tiles].first_task);
  int low = 0, high = tiling->tiles;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (tiling->tile[middle].first_task <= task)
      low = middle;
    else
      high = middle;
  }
  return &tiling->tile[low];
}

// Returns the set's index.
static int add_row_set(nq_task *task, int parity, nq_set set) {
  assert(task->sets[parity] < NQ_MAX_TASK_SETS);
  task->set[parity][task->sets[parity]] = set;
  return task->sets[parity]++;
}

static void add_even_rows(nq_task *task, nq_set a, bool folds, int width) {
  const int own = add_row_set(task, NQ_EVEN, a);
  const nq_set reversal = nq_set_of((uint16_t)nq_reversed(a.members, width), width, a.level);
  const int other = folds && !a.is_palindrome ? add_row_set(task, NQ_EVEN, reversal) : own;
  task->reversal[own] = other;
  task->reversal[other] = own;
}

static void add_odd_rows(nq_task *task, nq_set b, bool folds, int width) {
  task->reused[add_row_set(task, NQ_ODD, b)] = NQ_NO_COLOUR;
  const uint16_t fold = folds ? nq_folded(b.members, width, NQ_ODD) : b.members;
  if (fold != b.members)
    task->reused[add_row_set(task, NQ_ODD, nq_set_of(fold, width, b.level))] =
        nq_colour_kept_by_fold(fold, width, NQ_ODD);
}

nq_task nq_task_of(const nq_tiling *tiling, uint64_t number) {
  const nq_tile *tile = tile_of(tiling, number);
  const bool folds = tiling->symmetry.folds;
  const nq_sets even = tile->rows[NQ_EVEN];
  const nq_sets odd =
      nq_part_of(tile->rows[NQ_ODD], (int)(number - tile->first_task), (int)nq_tasks_in(tile));
  nq_task task = {.tile = tile};
  for (int i = 0; i < even.count; i++)
    add_even_rows(&task, even.set[i], folds, width_of(tiling, NQ_EVEN));
  for (int i = 0; i < odd.count; i++)
    add_odd_rows(&task, odd.set[i], folds, width_of(tiling, NQ_ODD));
  assert(task.sets[NQ_EVEN] > 0 && task.sets[NQ_ODD] > 0);
  return task;
}

int nq_tied_sets(const nq_tiling *tiling, nq_sets odd_columns, uint32_t level) {
  return tiling->symmetry.d_is_rival ? odd_columns.count - nq_sets_below(odd_columns, level) : 0;
}
