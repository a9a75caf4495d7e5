#include "audit/recount.h"

#include "audit/disputes.h"
#include "journal/writer.h"

#include <stdio.h>

typedef struct {
  nq_scope *scope;
  const nq_sample *sample;
  nq_task_counts saved; // with these at hand, a stopped audit need not read the journal again
  nq_votes *fresh;
  uint64_t machine;
  nq_writer *writers[2]; // of drawn and of targeted tasks, since a header states one kind; or NULL
  bool has_left_difference;
} recount;

const char *nq_route_of(const nq_journal *journal) {
  if (journal->plan->engine->recount)
    return "even and odd rows in exchanged roles, with spot checks by plain enumeration";
  return journal->records_by_kernel[journal->plan->kernel] ? "the same code that counted"
                                                           : "the same method on another kernel";
}

// If the two routes disagree on this one machine, the fault may be in the code. Other machines
// would repeat it, and must not be able to outvote a right count.
static void review(void *context, nq_worker *worker, uint64_t task, nq_u128 numerator) {
  const recount *recount = context;
  const nq_engine *engine = recount->scope->ledger.count->plan->engine;
  if (!engine->recount || numerator == *nq_task_count(&recount->saved, task)) return;
  if (numerator != engine->count(worker, task)) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  recount *recount = context;
  nq_task_set_add(&recount->scope->recounted, task);
  const nq_vote vote = {
      task, numerator, recount->machine, .is_recount = true, .may_vouch = true, .is_trusted = true};
  const nq_ledger *ledger = &recount->scope->ledger;
  const bool was_contested = nq_ruling_on(ledger, task);
  const bool is_news = !was_contested && numerator != *nq_task_count(&recount->saved, task);
  if ((was_contested || is_news) && !nq_votes_add(recount->fresh, vote)) return NQ_OUT_OF_MEMORY;
  nq_writer *writer = recount->writers[nq_task_set_has(&recount->sample->targeted, task)];
  if (!writer) return NQ_OK;
  if (is_news && !recount->has_left_difference)
    nq_leave_first_difference(ledger, nq_writer_header(writer),
                              (nq_journal_record){.task = task, .numerator = numerator});
  recount->has_left_difference |= is_news;
  return nq_writer_append(writer, task, numerator, times);
}

static nq_status tick(void *context) {
  const recount *recount = context;
  nq_status status = NQ_OK;
  for (int i = 0; i < 2 && status == NQ_OK; i++)
    if (recount->writers[i]) status = nq_writer_tick(recount->writers[i]);
  return status;
}

static nq_status open_writer(recount *recount, bool is_targeted) {
  const nq_journal *journal = recount->scope->ledger.count;
  const nq_sample *sample = recount->sample;
  const uint64_t targeted = sample->targeted.members;
  if (!journal->options->save || !(is_targeted ? targeted : sample->tasks.members - targeted))
    return NQ_OK;
  nq_journal_header header = nq_header_for(journal->plan, NQ_OF_AUDIT);
  header.seed = sample->seed;
  header.sample = is_targeted ? NQ_SAMPLE_TARGETED : sample->kind;
  header.shards = journal->shard.count;
  snprintf(header.route, sizeof header.route, "%s", nq_route_of(journal));
  return nq_writer_open(&recount->writers[is_targeted], &header, journal->options);
}

static nq_status run(recount *recount, double seconds) {
  const nq_journal *journal = recount->scope->ledger.count;
  const nq_job job = nq_plan_recount_job(journal->plan, recount->sample->seed);
  const nq_hooks hooks = {.list = recount->sample->order.tasks,
                          .listed = recount->sample->order.count,
                          .compulsory = recount->sample->compulsory,
                          .review = review,
                          .finished = finished,
                          .tick = tick,
                          .context = recount,
                          .time_limit = seconds};
  nq_outcome outcome;
  const nq_status status = nq_run(&job, &hooks, journal->options, &outcome);
  if (outcome.has_failed_task)
    finished(recount, outcome.failed_task, NQ_FAILED_RECOUNT, (nq_times){0});
  return status;
}

nq_status nq_recount(nq_scope *scope, const nq_sample *sample, double seconds, nq_votes *fresh) {
  if (!sample->order.count) return NQ_OK;
  const nq_journal *journal = scope->ledger.count;
  recount recount = {.scope = scope,
                     .sample = sample,
                     .fresh = fresh,
                     .machine = nq_own_machine_key(journal->options)};
  nq_status status = nq_journal_numerators(journal, &sample->tasks, &recount.saved);
  for (int i = 0; i < 2 && status == NQ_OK; i++) status = open_writer(&recount, i);
  if (status == NQ_OK) status = run(&recount, seconds);
  for (int i = 0; i < 2; i++)
    if (recount.writers[i] && nq_writer_close(recount.writers[i], journal->options) != NQ_OK)
      status = NQ_SYSTEM_ERROR;
  nq_task_counts_free(&recount.saved);
  return status;
}
