#include "audit/confirmation.h"

typedef struct {
  const nq_ledger *ledger;
  nq_confirmation *confirmation;
  nq_task_set repeated;    // tasks with more than one record
  nq_task_counts counters; // for each, the key of the first machine that counted it
} search;

// A record with no machine's name may be from any, so it neither confirms nor is confirmed.
static nq_status add_record(void *context, const nq_entry *entry) {
  search *search = context;
  const uint64_t task = entry->record.task;
  const uint64_t machine = nq_machine_key(entry->header->provenance.machine);
  const bool is_recount = entry->header->kind == NQ_OF_AUDIT;
  nq_u128 *counter = nq_task_count(&search->counters, task);
  if (!counter || !machine) return NQ_OK;
  if (*counter == NQ_NO_COUNT && !is_recount) *counter = machine;
  if (*counter == machine)
    search->confirmation->has_self_audit |= is_recount;
  else if (*counter != NQ_NO_COUNT && nq_record_stands(search->ledger, &entry->record) &&
           (!is_recount || nq_recount_is_trusted(search->ledger, entry)))
    nq_task_set_add(&search->confirmation->tasks, task);
  return NQ_OK;
}

static nq_status compare_machines(search *search) {
  const nq_journal *count = search->ledger->count, *audits = &search->ledger->audits;
  nq_task_set_add_all(&search->repeated, &count->repeated);
  nq_task_set_add_all(&search->repeated, &audits->done);
  if (!search->repeated.members) return NQ_OK;
  if (!nq_task_counts_init(&search->counters, &search->repeated)) return NQ_OUT_OF_MEMORY;
  const nq_status status = nq_journal_revisit(count, add_record, search);
  return status == NQ_OK ? nq_journal_revisit(audits, add_record, search) : status;
}

nq_status nq_find_confirmation(const nq_ledger *ledger, nq_confirmation *confirmation) {
  const uint64_t tasks = ledger->count->done.tasks;
  search search = {.ledger = ledger, .confirmation = confirmation};
  const nq_status status =
      nq_task_set_init(&confirmation->tasks, tasks) && nq_task_set_init(&search.repeated, tasks)
          ? compare_machines(&search)
          : NQ_OUT_OF_MEMORY;
  nq_task_counts_free(&search.counters);
  nq_task_set_free(&search.repeated);
  return status;
}
