// nq_count: plans a count, has the runner count its tasks, and checks the total.
#include "api/count_board.h"

#include "api/double_check.h"
#include "api/engines.h"
#include "api/saved.h"
#include "api/structs.h"
#include "audit/gate.h"
#include "core/board.h"
#include "core/note.h"
#include "core/run/repeat.h"
#include "core/total.h"
#include "journal/save.h"
#include "symmetry/unique.h"
#include "util/bits.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

nq_status nq_check_board(const nq_board *board, const nq_options *options) {
  if (!nq_board_is_valid(board))
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a board needs a size from 1 to %d, and no square beyond its edge", NQ_MAX_N);
  return options->unique ? nq_check_symmetric(board, options) : NQ_OK;
}

nq_status nq_check_if_unknown(double seconds, const nq_options *options, nq_result *result) {
  enum { MOST_ROWS_IN_A_SECOND = 16 }; // so that a small board need not be priced
  const nq_board *board = &result->board;
  const bool is_small = nq_popcount(nq_board_open_rows(board)) <= MOST_ROWS_IN_A_SECOND;
  if (result->check != NQ_CHECK_UNKNOWN || (is_small && !seconds && !options->save)) return NQ_OK;
  if (!seconds) seconds = nq_choose_engine(board).seconds;
  if (seconds <= 1 && !options->save) return NQ_OK;
  const nq_claim claim = {board, nq_from_words(result->all), NULL, seconds,
                          result->is_counted_two_ways};
  nq_plausibility found;
  const nq_status status = nq_check_plausible(&claim, options, &found);
  result->estimate_check = found.check;
  if (status != NQ_OK) result->count = result->all = nq_to_words(0);
  return status;
}

nq_status nq_answer_from(const nq_rulings *rulings, const nq_options *options, nq_result *result) {
  const nq_status status =
      nq_pass_gate(rulings, nq_seconds_of(rulings->ledger), options, result, NULL);
  if (status == NQ_INCOMPLETE)
    return nq_note(options, status, "no total yet: %" PRIu64 " of %" PRIu64 " tasks are missing",
                   rulings->missing, rulings->done.tasks);
  return status == NQ_OK && options->unique ? nq_count_classes(options, result) : status;
}

// ---- One run ----

static nq_status open_plan(nq_plan *plan, const nq_board *board, const nq_options *options) {
  const nq_status status = nq_check_board(board, options);
  if (status != NQ_OK) return status;
  if (options->save) return nq_plan_to_resume(plan, board, options);
  if (options->shards || options->prepare)
    return nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to save to");
  return nq_plan_for(plan, board, options);
}

static nq_status explain(nq_status status, const nq_outcome *outcome, const nq_options *options) {
  if (status != NQ_CHECK_FAILED) return status;
  char where[64] = "";
  if (outcome->has_failed_task)
    snprintf(where, sizeof where, " in task %" PRIu64, outcome->failed_task);
  return nq_note(options, status,
                 "CHECK FAILED: the engine's own checks failed%s, so there is no total. This build "
                 "or this machine is suspect%s: try another kernel, compiler or machine",
                 where, options->save ? ", and so is what it has saved" : "");
}

static nq_result describe(const nq_plan *plan, const nq_outcome *outcome) {
  nq_result result = {.size = sizeof(nq_result),
                      .threads = outcome->threads,
                      .engine = plan->engine ? plan->engine->name : NULL,
                      .kernel = plan->engine ? nq_plan_kernel_name(plan) : NULL,
                      .seconds = outcome->seconds,
                      .memory_bytes = nq_plan_memory(plan),
                      .scheme = plan->scheme.name,
                      .board = plan->scheme.board,
                      .gpu_seconds = outcome->gpu_seconds};
  memcpy(result.gpu, plan->gpus.devices.name, sizeof result.gpu);
  return result;
}

// The inputs and outputs of a count that nq_options and nq_result have no place for.
typedef struct {
  uint64_t passes, work;
  double seconds; // its modelled cost, or 0 while that is not known
  bool keeps_numerators;
  nq_u128 *numerators; // by task
} effort;

static nq_status make_room_for_numerators(effort *effort, const nq_plan *plan) {
  effort->numerators = calloc(NQ_MAX(plan->scheme.tasks, 1), sizeof *effort->numerators);
  return effort->numerators ? NQ_OK : NQ_OUT_OF_MEMORY;
}

static nq_status copy_numerators(effort *effort, const nq_ledger *ledger) {
  const nq_status status = make_room_for_numerators(effort, ledger->plan);
  for (uint64_t task = 0; status == NQ_OK && task < nq_task_total(ledger); task++)
    effort->numerators[task] = nq_count_of(nq_entries_of(ledger, task))->record.numerator;
  return status;
}

static nq_status keep_numerator(void *numerators, uint64_t task, nq_u128 numerator,
                                nq_times times) {
  (void)times;
  ((nq_u128 *)numerators)[task] = numerator;
  return NQ_OK;
}

static nq_status run_unsaved(const nq_plan *plan, effort *effort, const nq_options *options,
                             nq_outcome *outcome) {
  const nq_job job = nq_plan_job(plan);
  if (!effort->keeps_numerators) return nq_run_passes(&job, effort->passes, options, outcome);
  const nq_status status = make_room_for_numerators(effort, plan);
  const nq_hooks hooks = {.finished = keep_numerator, .context = effort->numerators};
  return status == NQ_OK ? nq_run(&job, &hooks, options, outcome) : status;
}

static nq_status count_saved(const nq_board *board, const nq_options *options, effort *effort,
                             nq_result *result) {
  nq_plan plan = {0};
  nq_outcome outcome = {0};
  nq_ledger ledger = {0};
  nq_rulings rulings = {0};
  nq_status status = open_plan(&plan, board, options);
  if (status == NQ_OK)
    status = explain(nq_run_saved(&plan, options, &outcome, &ledger), &outcome, options);
  *result = describe(&plan, &outcome);
  if (status == NQ_OK)
    status = nq_rule_on_all(&rulings, &ledger, NQ_WHOLE_COUNT)
                 ? nq_answer_from(&rulings, options, result)
                 : NQ_OUT_OF_MEMORY;
  if (status == NQ_OK && effort->keeps_numerators) status = copy_numerators(effort, &ledger);
  nq_rulings_free(&rulings);
  nq_ledger_close(&ledger);
  nq_plan_close(&plan);
  return status;
}

static nq_status count_unsaved(const nq_board *board, const nq_options *options, effort *effort,
                               nq_result *result) {
  nq_plan plan = {0};
  nq_outcome outcome = {0};
  nq_status status = open_plan(&plan, board, options);
  if (status == NQ_OK)
    status = explain(run_unsaved(&plan, effort, options, &outcome), &outcome, options);
  *result = describe(&plan, &outcome);
  effort->work = outcome.work;
  if (plan.seconds) effort->seconds = plan.seconds;
  if (status == NQ_OK) status = nq_check_total(&plan.scheme, outcome.numerator, options, result);
  nq_plan_close(&plan);
  return status;
}

// ---- The calls ----

static nq_status count(const nq_board *board, const nq_options *options, effort *effort,
                       nq_result *result) {
  assert(effort->passes == 1 || !(options->save || options->double_check));
  if (options->save && !options->double_check) return count_saved(board, options, effort, result);
  nq_status status = options->double_check ? nq_count_two_ways(board, options, result)
                                           : count_unsaved(board, options, effort, result);
  if (status == NQ_OK) status = nq_check_if_unknown(effort->seconds, options, result);
  return status == NQ_OK && options->unique ? nq_count_classes(options, result) : status;
}

nq_status nq_count_plainly(const nq_board *board, const nq_options *options, nq_result *result) {
  return count_unsaved(board, options, &(effort){.passes = 1}, result);
}

nq_status nq_count_priced(const nq_board *board, double seconds, const nq_options *options,
                          nq_result *result) {
  return count(board, options, &(effort){.passes = 1, .seconds = seconds}, result);
}

nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work) {
  effort effort = {.passes = passes};
  const nq_status status = count(board, options, &effort, result);
  *work = effort.work;
  return status;
}

nq_status nq_count_by_task(const nq_board *board, const nq_options *options, nq_result *result,
                           nq_u128 **numerators) {
  effort effort = {.passes = 1, .keeps_numerators = true};
  const nq_status status = count(board, options, &effort, result);
  *numerators = effort.numerators;
  return status;
}

nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result) {
  if (!NQ_REACHES(result, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_result found = NQ_RESULT_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = nq_count_priced(board, 0, &imported, &found);
  nq_export(result, &found, sizeof found);
  return status;
}
