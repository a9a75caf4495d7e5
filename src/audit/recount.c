#include "audit/recount.h"

#include "journal/differences.h"
#include "journal/writer.h"

#include <stdio.h>
#include <stdlib.h>

// A header can state only one kind of sample, so the drawn tasks and the targeted tasks are saved
// as two runs.
enum { DRAWN, TARGETED, RUNS };

typedef struct {
  const nq_ledger *ledger;
  const nq_sample *sample;
  nq_journal_header header[RUNS];
  nq_writer *writer[RUNS]; // NULL if that run is not saved, or has no task
  nq_differences differences;
  nq_journal_record *records; // with room for the whole sample
  size_t record_count;
} recount;

// ---- Hooks ----

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  recount *recount = context;
  const int run = nq_task_set_has(&recount->sample->targeted, task) ? TARGETED : DRAWN;
  nq_journal_record *record = &recount->records[recount->record_count++];
  *record = nq_record_for(&recount->header[run], task, numerator, times);
  nq_leave_if_different(&recount->differences, &recount->header[run], record);
  return recount->writer[run] ? nq_writer_append(recount->writer[run], record) : NQ_OK;
}

static nq_status tick(void *context) {
  const recount *recount = context;
  nq_status status = NQ_OK;
  for (int run = 0; run < RUNS && status == NQ_OK; run++)
    if (recount->writer[run]) status = nq_writer_tick(recount->writer[run]);
  return status;
}

// ---- Steps ----

// Copies the differences that earlier audits found to the count's folder. It may lack them because
// it was copied before they were found, or because it could not be written to then.
static void leave_earlier_differences(recount *recount) {
  const nq_ledger *ledger = recount->ledger;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (entry->is_recount && !entry->is_dropped && !entry->is_spare)
      nq_leave_if_different(&recount->differences, nq_header_of(ledger, entry), &entry->record);
  }
}

static nq_status begin_run(recount *recount, int run, const char *route,
                           const nq_options *options) {
  const nq_sample *sample = recount->sample;
  nq_journal_header *header = &recount->header[run];
  *header = nq_header_for(recount->ledger->plan, NQ_OF_AUDIT);
  header->seed = sample->seed;
  header->sample = run == TARGETED ? NQ_SAMPLE_TARGETED : sample->kind;
  header->shards = nq_shard_in(options).count;
  snprintf(header->route, sizeof header->route, "%s", route);
  const nq_status status = nq_begin_run(header, recount->ledger, options);
  const uint64_t targeted = sample->targeted.members;
  const bool has_tasks = run == TARGETED ? targeted : sample->tasks.members > targeted;
  if (status != NQ_OK || !options->save || !has_tasks) return status;
  return nq_writer_open(&recount->writer[run], header, options);
}

static nq_status run_sample(recount *recount, const nq_options *options) {
  const nq_job job = nq_plan_recount_job(recount->ledger->plan, recount->sample->seed);
  const nq_hooks hooks = {.list = recount->sample->order.tasks,
                          .listed = recount->sample->order.count,
                          .compulsory = recount->sample->compulsory,
                          .finished = finished,
                          .tick = tick,
                          .context = recount,
                          .time_limit = options->seconds};
  nq_outcome outcome;
  const nq_status status = nq_run(&job, &hooks, options, &outcome);
  if (outcome.has_failed_task)
    finished(recount, outcome.failed_task, NQ_FAILED_RECOUNT, (nq_times){0});
  return status;
}

// This ignores the stop callback, since what the audit has found is worth a short wait.
static bool add_to_ledger(const recount *recount, nq_ledger *ledger) {
  if (!recount->record_count) return true;
  bool has_room = nq_add_file(ledger, "this audit", -1, 0);
  for (int run = 0; run < RUNS && has_room; run++)
    has_room = nq_add_heading(ledger, &recount->header[run]);
  for (size_t i = 0; i < recount->record_count && has_room; i++)
    has_room = nq_add_entry(ledger, &recount->records[i], NQ_OF_AUDIT, 0);
  return has_room && nq_arrange_ledger(ledger, &(nq_options)NQ_OPTIONS_INIT) == NQ_OK;
}

nq_status nq_recount(nq_ledger *ledger, const nq_sample *sample, const char *route,
                     const nq_options *options) {
  recount *recount = calloc(1, sizeof *recount); // too large for a small thread's stack
  if (!recount) return NQ_OUT_OF_MEMORY;
  recount->ledger = ledger;
  recount->sample = sample;
  recount->records = calloc(sample->order.count + 1, sizeof *recount->records);
  nq_status status = recount->records && nq_differences_open(&recount->differences, ledger)
                         ? NQ_OK
                         : NQ_OUT_OF_MEMORY;
  if (status == NQ_OK) leave_earlier_differences(recount);
  for (int run = 0; run < RUNS && status == NQ_OK; run++)
    status = begin_run(recount, run, route, options);
  if (status == NQ_OK && sample->order.count) status = run_sample(recount, options);
  for (int run = 0; run < RUNS; run++)
    if (recount->writer[run] && nq_writer_close(recount->writer[run], options) != NQ_OK)
      status = NQ_SYSTEM_ERROR;
  nq_differences_close(&recount->differences, options);
  if (!add_to_ledger(recount, ledger)) status = NQ_OUT_OF_MEMORY;
  free(recount->records);
  free(recount);
  return status;
}
