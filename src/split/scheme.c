#include "split/scheme.h"

#include "core/board.h"
#include "util/bits.h"

#include <stdlib.h>

// ---- Block sizes ----

typedef struct {
  int even_sets, odd_sets;
} block_sizes;

// A longer tile makes the sieve sharper, and more odd sets spread the cost of loading it. Against
// that stand, in turn: a thousandth of the work (20, 21), the memory of one window (22, and from
// 25), and an hour (from 28).
static block_sizes block_sizes_for(int open_rows) {
  enum { FIRST = 19, LAST = 30 };
  static const block_sizes sizes[] = {
      [19] = {16, 2}, [20] = {8, 2},  [21] = {16, 1}, [22] = {8, 2}, [23] = {16, 4}, [24] = {24, 4},
      [25] = {16, 8}, [26] = {8, 16}, [27] = {4, 16}, [28] = {4, 8}, [29] = {2, 4},  [30] = {2, 2}};
  return sizes[NQ_MIN(NQ_MAX(open_rows, FIRST), LAST)];
}

// ---- Layers and tiles ----

typedef struct {
  nq_split_scheme *scheme;
  nq_set *spare; // where the next family goes
  uint64_t tasks;
} builder;

static nq_sets add_family(builder *build, nq_set_rule rule) {
  const nq_sets sets = {build->spare, nq_list_sets(rule, build->spare)};
  build->spare += sets.count;
  return sets;
}

static nq_sets up_to_level(nq_sets sets, uint32_t level) {
  return (nq_sets){sets.set, nq_sets_below(sets, level + 1)};
}

static void add_tile(builder *build, const nq_tile *whole, nq_sets even_rows) {
  const uint32_t level = even_rows.set->level;
  nq_tile *tile = &build->scheme->tile[build->scheme->tiles++];
  *tile = (nq_tile){.layer = whole->layer,
                    .rows = {even_rows, up_to_level(whole->rows[NQ_ODD], level)},
                    .columns = {up_to_level(whole->columns[NQ_EVEN], level),
                                up_to_level(whole->columns[NQ_ODD], level)},
                    .first_task = build->tasks};
  build->tasks += (uint64_t)NQ_DIVIDE_UP(tile->rows[NQ_ODD].count, whole->layer->odd_sets_per_task);
}

// Odd boards rank the even sets alone, and a level is simply a tile.
static void rank_by_tile(nq_set *sets, int count, int tile_size) {
  const int tiles = NQ_DIVIDE_UP(count, tile_size);
  for (int tile = 0; tile < tiles; tile++)
    for (int i = count * tile / tiles; i < count * (tile + 1) / tiles; i++)
      sets[i].level = (uint32_t)tile;
}

// The mirror of an even board swaps the colours, and so takes k to n/2 - k.
static bool is_middle(const nq_split_scheme *scheme, const nq_layer *layer) {
  return scheme->symmetry == NQ_EVEN_SYMMETRY && 4 * layer->k == scheme->lattice[0][0].n;
}

// The layer's sets, before any level limits them.
static nq_tile list_families(builder *build, const nq_layer *layer, int tile_size) {
  const nq_split_scheme *scheme = build->scheme;
  const nq_lattice *ee = &scheme->lattice[0][0], *oo = &scheme->lattice[1][1];
  const bool even = scheme->symmetry == NQ_EVEN_SYMMETRY, odd = scheme->symmetry == NQ_ODD_SYMMETRY;
  const int in_ee = layer->queens[0][0], in_oo = layer->queens[1][1];
  // The mirror maps the middle layer to itself, and hands the last row to the other colour.
  const uint16_t last_row = is_middle(scheme, layer) ? nq_edge_line(ee->n / 2, NQ_ODD) : 0;

  nq_tile whole = {.layer = layer};
  nq_set *const even_rows = build->spare;
  whole.rows[NQ_EVEN] =
      add_family(build, (nq_set_rule){ee->open_rows, in_ee, .up_to_reversal = even || odd,
                                      .by_necklace = even});
  whole.rows[NQ_ODD] = add_family(build, (nq_set_rule){oo->open_rows, in_oo, last_row,
                                                       .up_to_fold = even, .by_necklace = even});
  whole.columns[NQ_ODD] =
      add_family(build, (nq_set_rule){oo->open_columns, in_oo, .by_necklace = even});
  if (odd) rank_by_tile(even_rows, whole.rows[NQ_EVEN].count, tile_size);
  whole.columns[NQ_EVEN] =
      odd    ? whole.rows[NQ_EVEN]
      : even ? whole.columns[NQ_ODD]
             : add_family(build, (nq_set_rule){.open = ee->open_columns, .size = in_ee});
  return whole;
}

static void add_layer(builder *build, int k) {
  nq_split_scheme *scheme = build->scheme;
  const int n = scheme->lattice[0][0].n, in_first_colour = 2 * k - n % 2;
  const int queens[2][2] = {{k, (n + 1) / 2 - k}, {(n + 1) / 2 - k, k - n % 2}};
  nq_layer *layer = &scheme->layer[k];
  *layer = (nq_layer){.k = k,
                      .can_have_solutions =
                          nq_colour_can_hold(n, NQ_MAX(in_first_colour, n - in_first_colour))};
  int open_rows = 0;
  for (int row = 0; row < 2; row++)
    for (int column = 0; column < 2; column++) {
      layer->queens[row][column] = queens[row][column] - scheme->lattice[row][column].placed;
      if (layer->queens[row][column] < 0) return;
      open_rows += layer->queens[row][column];
    }

  const block_sizes sizes = block_sizes_for(open_rows);
  const int stands_for = scheme->symmetry == NQ_EVEN_SYMMETRY ? 2 : 1;
  // The middle layer has half the odd sets, so its tasks would be the largest share of the work.
  const int tile_size =
      NQ_MAX(sizes.even_sets / stands_for / (is_middle(scheme, layer) ? 2 : 1), 1);
  layer->odd_sets_per_task = sizes.odd_sets / stands_for;
  const nq_tile whole = list_families(build, layer, tile_size);
  for (nq_sets rest = whole.rows[NQ_EVEN]; rest.count;) {
    const nq_sets level = up_to_level(rest, rest.set->level);
    const int tiles = NQ_DIVIDE_UP(level.count, tile_size);
    for (int i = 0; i < tiles; i++) add_tile(build, &whole, nq_part_of(level, i, tiles));
    rest = (nq_sets){rest.set + level.count, rest.count - level.count};
  }
}

nq_split_scheme *nq_split_scheme_new(const nq_board *board) {
  const int n = board->n;
  const size_t sets = (size_t)1 << (n + 1) / 2; // of one parity, in all the layers together
  const size_t bytes =
      sizeof(nq_split_scheme) + (sets + 1) * sizeof(nq_tile) + 4 * sets * sizeof(nq_set);
  nq_split_scheme *scheme = malloc(bytes);
  if (!scheme) return NULL;
  *scheme = (nq_split_scheme){.tile = (nq_tile *)(scheme + 1), .bytes = bytes};
  builder build = {.scheme = scheme, .spare = (nq_set *)(scheme->tile + sets + 1)};

  nq_board settled = *board;
  if (nq_board_settle(&settled)) {
    for (int row = 0; row < 2; row++)
      for (int column = 0; column < 2; column++)
        scheme->lattice[row][column] = nq_lattice_of(&settled, row, column);
    if (n > 1 && nq_board_is_empty(board))
      scheme->symmetry = n % 2 ? NQ_ODD_SYMMETRY : NQ_EVEN_SYMMETRY;
    const int last_k = scheme->symmetry == NQ_EVEN_SYMMETRY ? n / 4 : (n + 1) / 2;
    for (int k = 0; k <= last_k; k++) add_layer(&build, k);
  }
  scheme->tile[scheme->tiles] = (nq_tile){.first_task = build.tasks};
  return scheme;
}

// ---- Tasks ----

const nq_tile *nq_tile_of(const nq_split_scheme *scheme, uint64_t task) {
  int low = 0, high = scheme->tiles;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (scheme->tile[middle].first_task <= task)
      low = middle;
    else
      high = middle;
  }
  return &scheme->tile[low];
}

nq_task_rows nq_rows_of(const nq_split_scheme *scheme, uint64_t task) {
  const nq_tile *tile = nq_tile_of(scheme, task);
  const bool paired = scheme->symmetry == NQ_EVEN_SYMMETRY;
  const int width = scheme->lattice[0][0].n / 2;
  nq_task_rows rows = {.tile = tile};

  for (int i = 0; i < tile->rows[NQ_EVEN].count; i++) {
    const nq_set a = tile->rows[NQ_EVEN].set[i];
    const int at = rows.evens++;
    rows.even[at] = a;
    if (paired && !a.is_palindrome)
      rows.even[rows.evens++] = nq_set_of((uint16_t)nq_reversed(a.members, width), width, a.level);
    rows.reversal[at] = (uint8_t)(rows.evens - 1);
    rows.reversal[rows.evens - 1] = (uint8_t)at;
  }

  const nq_sets block = nq_part_of(tile->rows[NQ_ODD], (int)(task - tile->first_task),
                                   (int)(tile[1].first_task - tile->first_task));
  for (int i = 0; i < block.count; i++) {
    const nq_set b = block.set[i];
    rows.odd[rows.odds++] = b;
    const uint16_t fold = paired ? nq_folded(b.members, width, NQ_ODD) : b.members;
    if (fold == b.members) continue;
    rows.folds_previous[rows.odds] = true;
    rows.odd[rows.odds++] = nq_set_of(fold, width, b.level);
  }
  return rows;
}

// ---- Weights ----

static unsigned reversals(nq_set set) { return set.is_palindrome ? 1 : 2; }

// Even boards: the transposition and the half turn move each of a, b, c and d to the front, at the
// same level. So a cell whose a has the top level stands for 4, shared among the sets that tie with
// a, and for as many mirror images.
//
// Odd boards: the two mirrors reverse a and c separately, and the transposition swaps them.
unsigned nq_cell_weight(const nq_split_scheme *scheme, nq_set a, nq_set b, nq_set c, bool d_ties) {
  switch (scheme->symmetry) {
  case NQ_EVEN_SYMMETRY:
    return NQ_SPLIT_DENOMINATOR * 8 / (1U + (b.level == a.level) + (c.level == a.level) + d_ties);
  case NQ_ODD_SYMMETRY:
    return NQ_SPLIT_DENOMINATOR * reversals(a) * reversals(c) * (c.level == a.level ? 1 : 2);
  default: return NQ_SPLIT_DENOMINATOR;
  }
}

int nq_first_tied(const nq_split_scheme *scheme, nq_set a, nq_sets odd_columns) {
  return scheme->symmetry == NQ_EVEN_SYMMETRY ? nq_sets_below(odd_columns, a.level)
                                              : odd_columns.count;
}
