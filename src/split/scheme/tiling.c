#include "split/scheme/tiling.h"

#include "core/board.h"
#include "util/bits.h"
#include "util/search.h"

#include <assert.h>
#include <stdlib.h>

static int width_of(const nq_tiling *tiling, int parity) {
  return (tiling->lattice[0][0].n + 1 - parity) / 2;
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

// ---- Layers and tiles ----

typedef struct {
  nq_tiling *tiling;
  nq_tiling_rules rules;
  nq_set *unused; // where the next sets go
  uint64_t tasks;
  int most_tiles;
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

static bool ranks_by_tile(const nq_symmetry *symmetry) {
  return symmetry->c_is_rival && symmetry->a_up_to_reversal && symmetry->c_up_to_reversal;
}

// All the sets of one parity that the layer can have, as rows or as columns.
static nq_set_rule all_sets(const builder *build, const nq_layer *layer, int parity,
                            uint16_t open) {
  const nq_tiling *tiling = build->tiling;
  const nq_symmetry *symmetry = &tiling->symmetry;
  const bool has_rivals = symmetry->b_is_rival || symmetry->c_is_rival || symmetry->d_is_rival;
  return (nq_set_rule){.width = width_of(tiling, parity),
                       .open = open,
                       .size = layer->queens[parity][parity],
                       .by_necklace = has_rivals && !ranks_by_tile(symmetry),
                       .large_levels_last = symmetry->folds && build->rules.large_levels_last};
}

static nq_sets add_even_rows(builder *build, const nq_layer *layer, int tile_size) {
  const nq_tiling *tiling = build->tiling;
  nq_set_rule rule = all_sets(build, layer, NQ_EVEN, tiling->lattice[0][0].open_rows);
  rule.up_to_reversal = tiling->symmetry.a_up_to_reversal || tiling->listing == NQ_IN_PAIRS;
  nq_set *const first = build->unused;
  const nq_sets sets = add_sets(build, rule);
  if (ranks_by_tile(&tiling->symmetry)) rank_by_tile(first, sets.count, tile_size);
  if (tiling->listing == NQ_IN_CHAINS) nq_chain_sets(first, sets.count, rule.width, NQ_EVEN, false);
  return sets;
}

// The mirror replaces b by its complement, so a halved layer keeps only one of the two. In chains
// it keeps whichever comes first, and otherwise it keeps the set that has the last row.
static nq_sets add_odd_rows(builder *build, const nq_layer *layer) {
  const nq_tiling *tiling = build->tiling;
  const bool is_halved = nq_is_halved(tiling, layer), chains = tiling->listing == NQ_IN_CHAINS;
  nq_set_rule rule = all_sets(build, layer, NQ_ODD, tiling->lattice[1][1].open_rows);
  rule.up_to_fold = tiling->listing == NQ_IN_PAIRS;
  if (is_halved && !chains) rule.required = nq_edge_line(rule.width, NQ_ODD);
  nq_set *const first = build->unused;
  nq_sets sets = add_sets(build, rule);
  if (chains) sets.count = nq_chain_sets(first, sets.count, rule.width, NQ_ODD, is_halved);
  return sets;
}

static nq_sets add_columns(builder *build, const nq_layer *layer, int parity) {
  const nq_tiling *tiling = build->tiling;
  nq_set_rule rule = all_sets(build, layer, parity, tiling->lattice[parity][parity].open_columns);
  rule.up_to_reversal = parity == NQ_EVEN && tiling->symmetry.c_up_to_reversal;
  return add_sets(build, rule);
}

// All the layer's sets, as one tile that no level limits.
static nq_tile whole_layer(builder *build, const nq_layer *layer, int tile_size) {
  nq_tile whole = {.layer = layer};
  whole.rows[NQ_EVEN] = add_even_rows(build, layer, tile_size);
  whole.rows[NQ_ODD] = add_odd_rows(build, layer);
  whole.columns[NQ_EVEN] = ranks_by_tile(&build->tiling->symmetry)
                               ? whole.rows[NQ_EVEN]
                               : add_columns(build, layer, NQ_EVEN);
  whole.columns[NQ_ODD] = add_columns(build, layer, NQ_ODD);
  return whole;
}

// If the scheme limits the odd column sets, they are cut into parts, and each part makes a tile of
// its own with the same even row sets.
static void add_tile(builder *build, nq_tile tile, nq_task_size size) {
  const nq_symmetry *symmetry = &build->tiling->symmetry;
  const uint32_t level = tile.rows[NQ_EVEN].set->level;
  if (symmetry->b_is_rival) tile.rows[NQ_ODD] = nq_up_to_level(tile.rows[NQ_ODD], level);
  if (symmetry->c_is_rival) tile.columns[NQ_EVEN] = nq_up_to_level(tile.columns[NQ_EVEN], level);
  if (symmetry->d_is_rival) tile.columns[NQ_ODD] = nq_up_to_level(tile.columns[NQ_ODD], level);
  const nq_sets odd_columns = tile.columns[NQ_ODD];
  const int parts = size.odd_columns ? NQ_DIVIDE_UP(odd_columns.count, size.odd_columns) : 1;
  for (int part = 0; part < parts; part++) {
    tile.columns[NQ_ODD] = nq_column_part(odd_columns, part, parts, symmetry->folds);
    if (part + 1 < parts && !tile.columns[NQ_ODD].count) continue;
    tile.first_task = build->tasks;
    assert(build->tiling->tiles < build->most_tiles);
    build->tiling->tile[build->tiling->tiles++] = tile;
    build->tasks += (uint64_t)NQ_DIVIDE_UP(tile.rows[NQ_ODD].count, size.odd_rows);
  }
}

static void add_tiles(builder *build, nq_layer *layer) {
  nq_task_size size = build->rules.task_size(build->tiling, layer);
  assert(size.even_rows <= NQ_MAX_TASK_SETS && size.odd_rows <= NQ_MAX_TASK_SETS);
  size.even_rows /= nq_sets_in_each(build->tiling);
  size.odd_rows /= nq_sets_in_each(build->tiling);
  assert(size.even_rows > 0 && size.odd_rows > 0);

  nq_tile tile = whole_layer(build, layer, size.even_rows);
  for (nq_sets rest = tile.rows[NQ_EVEN], level; rest.count;
       rest = nq_sets_after(rest, level.count)) {
    level = nq_up_to_level(rest, rest.set->level);
    const int tiles = NQ_DIVIDE_UP(level.count, size.even_rows);
    for (int i = 0; i < tiles; i++) {
      tile.rows[NQ_EVEN] = nq_part_of(level, i, tiles);
      add_tile(build, tile, size);
    }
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
  *tiling = (nq_tiling){.tile = (nq_tile *)(tiling + 1)};
  builder build = {.tiling = tiling,
                   .rules = rules,
                   .most_tiles = (int)sets,
                   .unused = (nq_set *)(tiling->tile + sets + 1)};

  nq_board board = scheme->board;
  if (nq_board_settle(&board)) {
    for (int row = 0; row < 2; row++)
      for (int column = 0; column < 2; column++)
        tiling->lattice[row][column] = nq_lattice_of(&board, row, column);
    if (rules.uses_symmetry) tiling->symmetry = nq_symmetry_of(&board);
    if (tiling->symmetry.folds) tiling->listing = rules.chains ? NQ_IN_CHAINS : NQ_IN_PAIRS;
    const int last_k = tiling->symmetry.pairs_layers ? n / 4 : width_of(tiling, NQ_EVEN);
    for (int k = 0; k <= last_k; k++) add_layer(&build, k);
  }
  assert((char *)build.unused <= (char *)tiling + scheme->bytes);
  tiling->tile[tiling->tiles] = (nq_tile){.first_task = build.tasks};
  scheme->tasks = build.tasks;
  scheme->denominator = NQ_SPLIT_DENOMINATOR;
  return NQ_OK;
}

// ---- Tasks ----

static const nq_tile *tile_of(const nq_tiling *tiling, uint64_t task) {
  assert(task < tiling->tile[tiling->tiles].first_task);
  return tiling->tile + NQ_LAST_UP_TO(task, tiling->tile, tiling->tiles, first_task);
}

static void add_row_set(nq_task *task, int parity, nq_set set) {
  assert(task->sets[parity] < NQ_MAX_TASK_SETS);
  task->set[parity][task->sets[parity]++] = set;
}

static void add_row_sets(nq_task *task, const nq_tiling *tiling, int parity, nq_sets sets) {
  const int width = width_of(tiling, parity);
  for (const nq_set *set = sets.set; set < sets.set + sets.count; set++) {
    add_row_set(task, parity, *set);
    if (tiling->listing != NQ_IN_PAIRS) continue;
    const uint16_t partner = parity == NQ_EVEN ? (uint16_t)nq_reversed(set->members, width)
                                               : nq_folded(set->members, width, NQ_ODD);
    if (partner != set->members) add_row_set(task, parity, nq_set_of(partner, width, set->level));
  }
}

nq_task nq_task_of(const nq_tiling *tiling, uint64_t number) {
  const nq_tile *tile = tile_of(tiling, number);
  const int index = (int)(number - tile->first_task);
  nq_task task = {.tile = tile};
  add_row_sets(&task, tiling, NQ_EVEN, tile->rows[NQ_EVEN]);
  add_row_sets(&task, tiling, NQ_ODD,
               nq_part_of(tile->rows[NQ_ODD], index, (int)nq_tasks_in(tile)));
  assert(task.sets[NQ_EVEN] > 0 && task.sets[NQ_ODD] > 0);
  return task;
}

int nq_first_colour_queens(const nq_scheme *scheme, uint64_t task, bool *is_divided) {
  const nq_tiling *tiling = scheme->description;
  const nq_layer *layer = tile_of(tiling, task)->layer;
  *is_divided = layer->stands_for_two && !is_middle(tiling, layer);
  return 2 * layer->k - scheme->board.n % 2;
}
