// nq_estimate_count and nq_estimate_table: what a count would take, and roughly what it would find.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/structs.h"
#include "api/table_squares.h"
#include "core/board.h"
#include "core/note.h"
#include "core/random.h"
#include "core/run/forecast.h"
#include "core/system/clock.h"
#include "core/system/resources.h"
#include "sampling/walks.h"
#include "util/bits.h"

#include <math.h>
#include <string.h>

static const double SHARE_FOR_WALKS = 0.1;

typedef struct {
  nq_options caller, for_samplers;
  double began, seconds; // by nq_now, and how long to sample for
  nq_estimate found;
} estimation;

// ---- Options ----

// A larger board gets more time, since each of its samples takes longer and its estimate matters
// more.
static double default_seconds(const nq_board *board) {
  const int open_rows = nq_popcount(nq_board_open_rows(board));
  return 7 + 17 * NQ_MIN(NQ_MAX(open_rows - 24, 0), 6);
}

// The samplers call only the stop callback, so progress is reported from here. It is the share of
// the sampling time that has passed.
static int report_and_ask_to_stop(void *context) {
  const estimation *work = context;
  const double spent = nq_now() - work->began;
  const nq_progress progress = {sizeof progress, .fraction = fmin(spent / work->seconds, 1),
                                .seconds = spent, .seconds_left = fmax(work->seconds - spent, 0)};
  if (work->caller.progress) work->caller.progress(&progress, work->caller.context);
  return work->caller.stop && work->caller.stop(work->caller.context);
}

static void pass_on_note(nq_status status, const char *text, void *context) {
  const estimation *work = context;
  work->caller.note(status, text, work->caller.context);
}

// If the options ask for more threads than this machine has, the estimate is for another machine.
// Unless they give a cap, we then assume that it has enough memory.
static bool assumes_memory(const nq_options *options) {
  return !options->memory_bytes && options->threads > nq_default_threads(nq_own_limits());
}

static void begin(estimation *work, const nq_board *board) {
  work->began = nq_now();
  work->seconds = work->caller.seconds > 0 ? work->caller.seconds : default_seconds(board);
  work->for_samplers = work->caller;
  work->for_samplers.stop = report_and_ask_to_stop;
  if (work->caller.note) work->for_samplers.note = pass_on_note;
  work->for_samplers.context = work;
}

// When the memory is assumed, its only limit is that one thread's part must fit on this machine, so
// that the thread can be timed.
static nq_status open_plan(const estimation *work, const nq_board *board, nq_plan *plan) {
  nq_options options = work->caller;
  const nq_status status = nq_plan_choose(plan, board, &options);
  if (status == NQ_OK && assumes_memory(&options)) {
    options.note = NULL;
    options.memory_bytes = UINT64_MAX;
    while (nq_plan_equip(plan, &options) == NQ_OK && !nq_can_sample_here(plan, 1))
      options.memory_bytes = nq_plan_memory(plan) / 4 * 3;
    options.note = work->caller.note;
  }
  return status == NQ_OK ? nq_plan_equip(plan, &options) : status;
}

// ---- Estimates ----

static nq_status time_count(const estimation *work, const nq_board *board, double seconds,
                            nq_estimate *found) {
  nq_plan plan;
  const nq_cpu_timer timer = nq_start_cpu_timer();
  nq_status status = open_plan(work, board, &plan);
  // The count will repeat the planning, on one thread.
  const double planning = nq_cpu_seconds_since(timer);
  *found = (nq_estimate){.threads = plan.threads, .memory_bytes = nq_plan_memory(&plan)};
  if (status == NQ_OK) {
    found->engine = plan.engine->name;
    found->scheme = plan.scheme.name;
    found->tasks = plan.scheme.tasks;
    found->kernel = nq_plan_kernel_name(&plan);
    memcpy(found->gpu, plan.gpus.devices.name, sizeof found->gpu);
    status = nq_estimate_plan(&plan, &work->for_samplers, seconds, found);
    found->core_seconds += planning;
    found->wall_seconds += planning;
  }
  nq_plan_close(&plan);
  return status;
}

// The sum takes its names from the square that has most tasks.
static void add_square(nq_estimate *sum, const nq_estimate *square, double times) {
  if (square->tasks >= sum->tasks) {
    sum->engine = square->engine;
    sum->scheme = square->scheme;
    sum->kernel = square->kernel;
    sum->tasks = square->tasks;
    memcpy(sum->gpu, square->gpu, sizeof sum->gpu);
  }
  sum->threads = NQ_MAX(sum->threads, square->threads);
  sum->memory_bytes = NQ_MAX(sum->memory_bytes, square->memory_bytes);
  sum->samples += square->samples;
  sum->core_seconds += times * square->core_seconds;
  sum->gpu_seconds += times * square->gpu_seconds;
  sum->wall_seconds += times * square->wall_seconds;
  if (sum->core_seconds > 0) // a mean, weighted by the squares' times
    sum->doubt += (square->doubt - sum->doubt) * times * square->core_seconds / sum->core_seconds;
}

// Times at most NQ_MAX_N squares. That is every square of one row, or a random sample of the
// squares of a whole table.
static nq_status time_squares(estimation *work, const nq_board *board,
                              const nq_table_squares *squares, double seconds) {
  const int timed = NQ_MIN(squares->count, NQ_MAX_N);
  uint64_t random = 0, left = (uint64_t)squares->count, wanted = (uint64_t)timed;
  nq_status status = NQ_OK;
  work->found.doubt = 1;
  for (int row = 0; row < board->n; row++)
    for (uint32_t open = squares->to_count[row]; open && status == NQ_OK; open &= open - 1) {
      if (nq_random_below(&random, left--) >= wanted) continue;
      wanted--;
      nq_board with_queen = *board;
      nq_board_place(&with_queen, row, nq_lowest(open));
      nq_estimate square;
      status = time_count(work, &with_queen, seconds / timed, &square);
      add_square(&work->found, &square, (double)squares->count / timed);
    }
  return status;
}

// The walks take no longer than the count would, unless that is next to nothing.
static nq_status approximate(estimation *work, const nq_board *board) {
  const double LEAST_SECONDS = 0.02;
  const double seconds = fmin(SHARE_FOR_WALKS * work->seconds * nq_walking_threads(&work->caller),
                              fmax(work->found.core_seconds, LEAST_SECONDS));
  nq_walks walks;
  const nq_status status =
      nq_take_walks(board, NQ_FIXED_ORDER, seconds, work->caller.seed ? *work->caller.seed : 0,
                    &work->for_samplers, &walks);
  work->found.solutions = walks.estimate.solutions;
  work->found.solutions_error = walks.estimate.solutions_error;
  if (status != NQ_OK || !walks.estimate.is_thin) return status;
  return nq_note(&work->caller, NQ_OK,
                 "N=%d: few random walks, or none, reach a solution, so there may be many more "
                 "solutions than the estimate says",
                 board->n);
}

// If `squares` is empty, this estimates the count of the board itself and not a table.
static nq_status estimate_with(estimation *work, const nq_board *board,
                               const nq_table_squares *squares) {
  begin(work, board);
  const double seconds = (1 - SHARE_FOR_WALKS) * work->seconds;
  const nq_status status = squares->count ? time_squares(work, board, squares, seconds)
                                          : time_count(work, board, seconds, &work->found);
  if (status != NQ_OK) return status;
  if (assumes_memory(&work->caller))
    nq_note(&work->caller, NQ_OK,
            "%d threads are more than this machine has, so the estimate assumes %.4g GiB of memory "
            "for them",
            work->caller.threads, (double)work->found.memory_bytes / 0x1p30);
  return approximate(work, board);
}

nq_status nq_estimate_count(const nq_board *board, const nq_options *options,
                            nq_estimate *estimate) {
  if (!NQ_REACHES(estimate, doubt)) return NQ_BAD_ARGUMENT;
  estimation work = {0};
  nq_status status = nq_options_import(&work.caller, options);
  if (status == NQ_OK) status = nq_check_board(board, &work.caller);
  if (status == NQ_OK) status = estimate_with(&work, board, &(nq_table_squares){0});
  nq_export(estimate, &work.found, sizeof work.found);
  return status;
}

nq_status nq_estimate_table(const nq_board *board, int row, const nq_options *options,
                            nq_estimate *estimate) {
  if (!NQ_REACHES(estimate, doubt)) return NQ_BAD_ARGUMENT;
  estimation work = {0};
  nq_table_squares squares;
  nq_status status = nq_options_import(&work.caller, options);
  if (status == NQ_OK) status = nq_choose_squares(board, row, &work.caller, &squares);
  if (status == NQ_OK) status = estimate_with(&work, board, &squares);
  nq_export(estimate, &work.found, sizeof work.found);
  return status;
}
