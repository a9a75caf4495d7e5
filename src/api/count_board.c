// nq_count: plan, run, total.
#include "api/count_board.h"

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

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

nq_status nq_check_board(const nq_board *board, const nq_options *options) {
  if (!nq_board_is_valid(board))
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a board needs a size from 1 to %d, and no square beyond its edge", NQ_MAX_N);
  return options->unique ? nq_check_symmetric(board, options) : NQ_OK;
}

nq_status nq_check_if_unknown(const nq_board *board, double seconds, const nq_options *options,
                              nq_result *result) {
  if (result->check != NQ_CHECK_UNKNOWN || (seconds <= 1 && !options->save)) return NQ_OK;
  const nq_status status =
      nq_check_plausible(board, nq_from_words(result->all), NULL, nq_choose_engine(board).seconds,
                         options, &(nq_plausibility){0});
  if (status != NQ_OK) result->count = result->all = nq_to_words(0);
  return status;
}

nq_status nq_answer_from(nq_journal *count, nq_result *result) {
  const double cost = nq_choose_engine(&count->plan->scheme.board).seconds;
  const nq_status status = nq_total_of(count, cost, result);
  return status == NQ_OK && count->options->unique ? nq_count_classes(count->options, result)
                                                   : status;
}

// The total comes from the folder and not from the run, so that it passes the same gate as a merge.
// The run has already noted any damaged lines.
static nq_status conclude_saved(const nq_plan *plan, const nq_options *options, nq_result *result) {
  nq_options silent = *options;
  silent.note = NULL;
  nq_journal count;
  nq_status status = nq_journal_read(&count, NQ_OF_COUNT, (nq_folders){&options->save, 1}, plan,
                                     NQ_WHOLE_COUNT, &silent);
  count.options = options;
  if (status == NQ_OK)
    status = nq_answer_from(&count, result);
  else if (status == NQ_BAD_JOURNAL || status == NQ_SYSTEM_ERROR)
    nq_note(options, status, "cannot read %s back; a merge will say why", options->save);
  nq_journal_close(&count);
  return status;
}

static nq_status conclude_unsaved(const nq_scheme *scheme, nq_u128 numerator, double seconds,
                                  const nq_options *options, nq_result *result) {
  nq_status status = nq_check_total(scheme, numerator, options, result);
  if (status == NQ_OK) status = nq_check_if_unknown(&scheme->board, seconds, options, result);
  return status == NQ_OK && options->unique ? nq_count_classes(options, result) : status;
}

static nq_status open_plan(nq_plan *plan, const nq_board *board, const nq_options *options) {
  const nq_status status = nq_check_board(board, options);
  if (status != NQ_OK) return status;
  if (options->save) return nq_plan_to_resume(plan, board, options);
  if (options->shards || options->prepare)
    return nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to save to");
  return nq_plan_for(plan, board, options);
}

static nq_status run(nq_plan *plan, const nq_options *options, uint64_t passes,
                     nq_outcome *outcome) {
  assert(passes == 1 || !options->save);
  const nq_job job = nq_plan_job(plan);
  const nq_status status = options->save ? nq_run_saved(plan, options, outcome)
                                         : nq_run_passes(&job, passes, options, outcome);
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

nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work) {
  nq_plan plan = {0};
  nq_outcome outcome = {0};
  nq_status status = open_plan(&plan, board, options);
  if (status == NQ_OK) status = run(&plan, options, passes, &outcome);
  *result = describe(&plan, &outcome);
  *work = outcome.work;
  if (status == NQ_OK)
    status = options->save ? conclude_saved(&plan, options, result)
                           : conclude_unsaved(&plan.scheme, outcome.numerator,
                                              outcome.seconds / (double)passes, options, result);
  nq_plan_close(&plan);
  return status;
}

nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result) {
  if (!NQ_REACHES(result, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_result found = NQ_RESULT_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = nq_count_passes(board, &imported, 1, &found, &(uint64_t){0});
  nq_export(result, &found, sizeof found);
  return status;
}
