#include "draw/draw.h"

#include "core/board.h"
#include "core/note.h"
#include "draw/cells.h"
#include "draw/ways.h"
#include "split/split.h"
#include "util/bits.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  nq_counted count;
  int n;
  uint64_t draws;
  uint8_t *columns; // n for each draw, in the order drawn
  nq_ticket *tickets;
  nq_tickets *of_task;
} drawing;

enum { DRAWS_BETWEEN_POLLS = 1 << 12 };

bool nq_can_draw_from(const nq_engine *engine, const nq_scheme_kind *kind) {
  return kind->task_board || engine == &nq_split_engine;
}

uint64_t nq_bytes_of_draws(int n, uint64_t draws) {
  return draws * ((uint64_t)n + sizeof(nq_ticket));
}

// ---- Drawing the tickets ----

// Writes the board's symmetries to `images`, and returns their number. The split uses those that
// the board has once its forced queens are placed, which may be more than it had before.
static unsigned find_symmetries(nq_board board, int images[NQ_IMAGES]) {
  nq_board_settle(&board);
  unsigned count = 0;
  for (int image = 0; image < NQ_IMAGES; image++)
    if (nq_board_is_own_image(&board, image)) images[count++] = image;
  return count;
}

// This is the only use of chance, so nothing that follows can change which solutions are drawn.
static nq_status draw_tickets(drawing *drawing, uint64_t random, const nq_options *options) {
  const nq_scheme *scheme = &drawing->count.plan->scheme;
  nq_u128 total = 0;
  for (uint64_t task = 0; task < scheme->tasks; task++) total += drawing->count.numerators[task];
  int images[NQ_IMAGES];
  const unsigned symmetries = find_symmetries(scheme->board, images);

  nq_watch watch = nq_watch_for_stop(options);
  for (uint64_t i = 0; i < drawing->draws; i++) {
    if (i % DRAWS_BETWEEN_POLLS == 0 && nq_watch_poll(&watch)) return watch.status;
    const nq_u128 outcome = nq_uniform_below(&random, total * symmetries);
    drawing->tickets[i] = (nq_ticket){.number = outcome / symmetries,
                                      .columns = drawing->columns + i * (uint64_t)drawing->n,
                                      .image = images[outcome % symmetries]};
  }
  nq_dealer dealer = {.left = {drawing->tickets, drawing->tickets + drawing->draws}};
  nq_sort_tickets(dealer.left, total, &watch);
  for (uint64_t task = 0; task < scheme->tasks; task++)
    drawing->of_task[task] = nq_deal(&dealer, drawing->count.numerators[task]);
  return watch.status;
}

// ---- Finding their solutions ----

static void apply_symmetry(const nq_ticket *ticket, int n) {
  uint8_t columns[NQ_MAX_N];
  for (int row = 0; row < n; row++) {
    const nq_square to = nq_square_image(n, (nq_square){row, ticket->columns[row]}, ticket->image);
    columns[to.row] = (uint8_t)to.column;
  }
  memcpy(ticket->columns, columns, (size_t)n);
}

static nq_u128 deal_in_task(const nq_scheme_kind *kind, nq_worker *worker, uint64_t task,
                            nq_tickets tickets) {
  if (!kind->task_board) return nq_deal_to_cells(worker, task, tickets);
  const nq_board board = kind->task_board(worker->scheme, task);
  return nq_deal_to_ways(worker, &board, nq_low_bits(board.n), 1, tickets);
}

static nq_u128 find_in_task(const void *context, nq_worker *worker, uint64_t task) {
  const drawing *drawing = context;
  const nq_u128 numerator = deal_in_task(drawing->count.kind, worker, task, drawing->of_task[task]);
  if (numerator != drawing->count.numerators[task]) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  if (nq_watch_has_ended(worker->watch)) return 0;
  NQ_FOR_EACH_TICKET(ticket, drawing->of_task[task]) apply_symmetry(ticket, drawing->n);
  return numerator;
}

static nq_task_state state_of(void *context, uint64_t task) {
  const drawing *drawing = context;
  return nq_has_tickets(drawing->of_task[task]) ? NQ_TASK_TO_DO : NQ_TASK_LEFT_OUT;
}

static nq_status find_solutions(drawing *drawing, const nq_options *options) {
  nq_job job = nq_plan_job(drawing->count.plan);
  job.count = find_in_task;
  job.context = drawing;
  job.teamwork = NULL; // each step of the dealing needs the one before, so no task is shared
  job.stores = 0;
  nq_outcome outcome;
  const nq_status status =
      nq_run(&job, &(nq_hooks){.state = state_of, .context = drawing}, options, &outcome);
  if (status != NQ_CHECK_FAILED) return status;
  return nq_note(
      options, status,
      "CHECK FAILED: counting task %" PRIu64 " again did not confirm its count, so "
      "nothing is drawn. This machine is suspect, and so is the one that first counted it",
      outcome.failed_task);
}

// ---- The whole ----

static nq_status visit_draws(const drawing *drawing, const nq_options *options, nq_visitor *visit,
                             void *context) {
  nq_watch watch = nq_watch_for_stop(options);
  const uint8_t *next = drawing->columns;
  for (uint64_t i = 0; i < drawing->draws; i++) {
    int columns[NQ_MAX_N];
    for (int row = 0; row < drawing->n; row++) columns[row] = *next++;
    if (nq_watch_poll(&watch) || visit(columns, context)) return NQ_STOPPED;
  }
  return NQ_OK;
}

nq_status nq_draw_from(nq_counted count, uint64_t draws, uint64_t seed, const nq_options *options,
                       nq_visitor *visit, void *context) {
  assert(nq_can_draw_from(count.plan->engine, count.kind));
  const nq_scheme *scheme = &count.plan->scheme;
  drawing drawing = {.count = count,
                     .n = scheme->board.n,
                     .draws = draws,
                     .columns = calloc(draws, (size_t)scheme->board.n),
                     .tickets = calloc(draws, sizeof(nq_ticket)),
                     .of_task = calloc(scheme->tasks, sizeof(nq_tickets))};
  nq_status status = drawing.columns && drawing.tickets && drawing.of_task
                         ? draw_tickets(&drawing, seed, options)
                         : NQ_OUT_OF_MEMORY;
  if (status == NQ_OK) status = find_solutions(&drawing, options);
  if (status == NQ_OK) status = visit_draws(&drawing, options, visit, context);
  free(drawing.columns);
  free(drawing.tickets);
  free(drawing.of_task);
  return status;
}
