// The board is 32 x 32, so that the last diagonals are in use. A join does not care whether its two
// sides could be part of a solution, so the fixed side always has a few queens, and the other
// colour has none.
#include "support/gpu_join.h"

#include "support/split_rig.h"
#include "support/support.h"

enum { FIXED_QUEENS = 4, ROW_SETS = 3, MOST_SETS = 300 };

typedef struct scene {
  nq_tiling tiling;
  nq_layer layer;
  nq_set rows[ROW_SETS], columns[2][MOST_SETS];
  uint16_t moving_rows;
  nq_shape shape;
} scene;

// The joined colour's sub-lattices are given the first colour's place in the tiling. A lattice
// whose parities differ takes the lines that a set leaves, so its sets are complements.
static uint16_t lines_for(int colour, int queens, uint64_t *random) {
  const uint16_t own = random_set(NQ_MAX_WIDTH, queens, random);
  return colour ? (uint16_t)~own : own;
}

// With many queens the lists would have millions of placements, so squares are blocked.
static void set_lattices(scene *scene, gpu_join join, uint64_t *random) {
  const nq_board board = empty_board(NQ_MAX_N);
  const int percent_blocked = 7 * NQ_MAX(join.queens - 5, 0);
  for (int row = 0; row < 2; row++) {
    scene->tiling.lattice[row][row] = nq_lattice_of(&board, row, row ^ join.colour);
    scene->tiling.lattice[row][!row] = (nq_lattice){NQ_MAX_N, row, .column_parity = !row};
  }
  nq_lattice *moving = &scene->tiling.lattice[NQ_ODD][NQ_ODD];
  for (int square = 0; square < NQ_MAX_WIDTH * NQ_MAX_WIDTH; square++)
    if ((int)nq_random_below(random, 100) < percent_blocked)
      moving->allowed[square / NQ_MAX_WIDTH] &= (uint16_t) ~(1U << square % NQ_MAX_WIDTH);
}

static void set_scene(scene *scene, gpu_join join) {
  const int queens[] = {FIXED_QUEENS, join.queens};
  const int sets[] = {join.fixed_sets ? join.fixed_sets : MOST_SETS / 2,
                      join.moving_sets ? join.moving_sets : MOST_SETS - 1};
  uint64_t random = (uint64_t)join.queens;
  *scene = (struct scene){
      .layer = {.queens = {{FIXED_QUEENS, 0}, {0, join.queens}}, .can_have_solutions = true},
      .moving_rows = lines_for(join.colour, join.queens, &random),
      .shape = {.tiling = &scene->tiling,
                .layer = &scene->layer,
                .fixed_rows = {scene->rows, ROW_SETS},
                .is_read_out = true}};
  set_lattices(scene, join, &random);
  for (int i = 0; i < ROW_SETS; i++)
    scene->rows[i].members = lines_for(join.colour, FIXED_QUEENS, &random);
  for (int parity = 0; parity < 2; parity++) {
    for (int i = 0; i < sets[parity]; i++)
      scene->columns[parity][i].members = lines_for(join.colour, queens[parity], &random);
    scene->shape.columns[parity] = (nq_sets){scene->columns[parity], sets[parity]};
  }
}

void assert_gpu_joins_as_cpu(gpu_join join) {
  static scene scene;
  const nq_board board = empty_board(8); // the rigs only lend their workers
  rig cpu, gpu;
  open_rig(&cpu, &board, fastest_kernel(), 0);
  open_gpu_rig(&gpu, &board, 0);
  set_scene(&scene, join);
  nq_window *on_cpu = open_shape(&cpu, scene.shape), *on_gpu = open_shape(&gpu, scene.shape);
  force_join(&gpu, on_gpu, join.method);
  nq_window_fill(on_cpu, 0, scene.moving_rows, &cpu.worker);
  nq_window_fill(on_gpu, 0, scene.moving_rows, &gpu.worker);
  nq_window_wait(on_gpu, &gpu.worker);
  assert_int_equal(gpu.watch.status, NQ_OK);

  uint64_t hits = 0;
  const long stride = on_cpu->colour[0].matrix.stride;
  for (int row_set = 0; row_set < ROW_SETS; row_set++) {
    const uint32_t *expected = nq_window_read(on_cpu, 0, row_set, &cpu.worker);
    const uint32_t *found = nq_window_read(on_gpu, 0, row_set, &gpu.worker);
    for (int c = 0; c < scene.shape.columns[NQ_EVEN].count; c++)
      for (int d = 0; d < scene.shape.columns[NQ_ODD].count; d++) {
        assert_int_equal(found[c * stride + d], expected[c * stride + d]);
        hits += expected[c * stride + d];
      }
  }
  assert_true(hits > 0);
  close_rig(&cpu);
  close_rig(&gpu);
}
