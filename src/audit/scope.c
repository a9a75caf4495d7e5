#include "audit/scope.h"

#include "core/note.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

nq_status nq_refuse_machine(const nq_options *options) {
  return nq_note(options, NQ_BAD_ARGUMENT,
                 "nothing here was counted by '%s'; `nqueens status` lists the machines",
                 options->counted_by);
}

typedef struct {
  nq_journal *count;
  nq_task_set *tasks;
  bool found; // in any shard
} machine_search;

static nq_status add_if_machines(void *context, const nq_entry *entry) {
  machine_search *search = context;
  nq_journal *count = search->count;
  if (!entry->header->run ||
      strcmp(entry->header->provenance.machine, count->options->counted_by) != 0)
    return NQ_OK;
  search->found = true;
  nq_kernel kernel = NQ_PORTABLE;
  if (nq_kernel_find(entry->header->kernel, &kernel) != NQ_UNKNOWN_KERNEL)
    count->records_by_kernel[kernel]++;
  if (nq_task_set_has(&count->done, entry->record.task))
    nq_task_set_add(search->tasks, entry->record.task);
  return NQ_OK;
}

// The kernels are tallied anew, so that the audit avoids those of that machine.
static nq_status keep_to_machine(nq_scope *scope, nq_journal *count) {
  scope->kind = NQ_SAMPLE_TARGETED;
  memset(count->records_by_kernel, 0, sizeof count->records_by_kernel);
  machine_search search = {count, &scope->tasks, false};
  const nq_status status = nq_journal_revisit(count, add_if_machines, &search);
  return status != NQ_OK || search.found ? status : nq_refuse_machine(count->options);
}

// A recount stands in only for one that was drawn from no more of the count than it was.
static nq_status add_earlier(void *context, const nq_entry *entry) {
  nq_scope *scope = context;
  const uint64_t task = entry->record.task;
  if (!nq_task_set_has(&scope->tasks, task) || !nq_recount_is_trusted(&scope->ledger, entry))
    return NQ_OK;
  nq_task_set_add(&scope->recounted, task);
  if (nq_sample_kind_of(&scope->ledger, entry) <= scope->kind)
    nq_task_set_add(&scope->sampled, task);
  return NQ_OK;
}

nq_status nq_scope_open(nq_scope *scope, nq_journal *count) {
  const bool is_finished = !nq_journal_missing(count);
  if (!is_finished && !count->done.members)
    return nq_note(count->options, NQ_INCOMPLETE,
                   "no task is saved yet, so there is nothing to audit");
  const uint64_t tasks = count->done.tasks;
  if (!nq_task_set_init(&scope->tasks, tasks) || !nq_task_set_init(&scope->recounted, tasks) ||
      !nq_task_set_init(&scope->sampled, tasks))
    return NQ_OUT_OF_MEMORY;
  scope->kind = is_finished ? NQ_SAMPLE_RANDOM : NQ_SAMPLE_EARLY;
  if (count->options->counted_by) return keep_to_machine(scope, count);
  nq_task_set_add_all(&scope->tasks, &count->done);
  return NQ_OK;
}

nq_status nq_scope_read_audits(nq_scope *scope, nq_journal *count) {
  const nq_status status = nq_ledger_open(&scope->ledger, count, true);
  return status == NQ_OK ? nq_journal_revisit(&scope->ledger.audits, add_earlier, scope) : status;
}

void nq_scope_close(nq_scope *scope) {
  nq_ledger_close(&scope->ledger);
  nq_task_set_free(&scope->tasks);
  nq_task_set_free(&scope->recounted);
  nq_task_set_free(&scope->sampled);
}

static nq_status count_lacking(const nq_scope *scope, const nq_options *options,
                               uint64_t missing[]) {
  const uint32_t shards = options->shards;
  uint64_t *sampled = calloc(shards, sizeof *sampled);
  if (!sampled) return NQ_OUT_OF_MEMORY;
  memset(missing, 0, shards * sizeof *missing);
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    missing[nq_shard_of(task, shards)] += !nq_task_set_has(&scope->recounted, task);
    sampled[nq_shard_of(task, shards)] += nq_task_set_has(&scope->sampled, task);
  }
  const uint64_t size = options->sample ? options->sample : UINT64_MAX;
  for (uint32_t shard = 0; shard < shards; shard++)
    missing[shard] = NQ_MIN(missing[shard], size - NQ_MIN(size, sampled[shard]));
  free(sampled);
  return NQ_OK;
}

nq_status nq_count_lacking_recounts(nq_journal *count, uint64_t missing[]) {
  nq_scope scope = {0};
  nq_status status = nq_scope_open(&scope, count);
  if (status == NQ_OK) status = nq_scope_read_audits(&scope, count);
  if (status == NQ_OK) status = count_lacking(&scope, count->options, missing);
  nq_scope_close(&scope);
  return status;
}
