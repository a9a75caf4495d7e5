// The split engine on one thread, with its insides at hand.
#pragma once

#include "api/engines.h"
#include "split/scheme/schemes.h"
#include "split/split.h"
#include "split/spot_check.h"
#include "split/window/backend.h"
#include "split/window/layout.h"

typedef struct {
  nq_plan plan;
  nq_watch watch;
  nq_worker worker;
  nq_gpus gpus;
  const nq_backend *backend;
  const nq_tiling *tiling;
} rig;

// Enough for any board, and quick to set up under AddressSanitizer.
enum { SMALL_MEMORY = 30 << 20 };

// `memory_bytes` is 0 for the default. Closing fails the test if a check has failed.
void open_rig(rig *rig, const nq_board *board, nq_kernel kernel, uint64_t memory_bytes);
void open_rig_with(rig *rig, const nq_scheme_kind *kind, const nq_board *board, nq_kernel kernel,
                   uint64_t memory_bytes);
void open_gpu_rig(rig *rig, const nq_board *board, uint64_t memory_bytes); // on gpu:0
void close_rig(rig *rig);

#define FOR_EACH_SPLIT_SCHEME(kind)                                                                \
  for (const nq_scheme_kind *const *each_kind = nq_split_engine.schemes, *kind;                    \
       (kind = *each_kind); each_kind++)

// Lists a small board as the large ones are listed, so that a load has two sections.
extern const nq_scheme_kind chained_scheme;

nq_kernel fastest_kernel(void);

// Counts every task, and adds them up by k.
void count_layers(rig *rig, nq_u128 thirds[NQ_MAX_WIDTH + 1]);

// The windows of a task, which must outlast them.
nq_windows windows_of(const rig *rig, const nq_task *task);

nq_task last_task(const rig *rig);

// Loads the stored colour of one of the windows, and opens that.
nq_window *open_window(rig *rig, const nq_windows *windows, int index);

// The same for a shape that fits one window.
nq_window *open_shape(rig *rig, nq_shape shape);

// One colour's count, as its matrix holds it.
uint32_t count_in(rig *rig, nq_window *window, int colour, nq_cell cell);

// Multiplies the matrices, which have been filled for that moving row set.
nq_u128 numerator_of(rig *rig, nq_window *window, nq_set moving);

nq_load *load_of(nq_window *window, int colour, int section);

// A cell of an empty board: the first colour's even and odd rows, and its even and odd columns.
typedef struct {
  uint16_t a, b, c, d;
} cell;

// A window of just that cell. It is valid until the next call.
nq_window *open_cell(rig *rig, cell cell);

#define FOR_EACH_METHOD(method) for (nq_method method = NQ_DENSE; method <= NQ_LONG_TALLY; method++)

// Reloads both colours for that method, whichever the engine would choose.
void force_join(rig *rig, nq_window *window, nq_method method);

bool holds_all(const nq_load *load);

// One colour's count by the plain enumeration.
uint64_t plain_count(rig *rig, int colour, cell cell);

// The layer of an empty board that has k queens on EE, whether the scheme uses it or not.
nq_layer layer_of(int n, int k);

uint16_t random_set(int width, int size, uint64_t *random);
