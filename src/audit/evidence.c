#include "audit/evidence.h"

#include "audit/bound.h"
#include "audit/confirmation.h"
#include "audit/draw.h"
#include "audit/gate.h"
#include "audit/overruled.h"
#include "audit/roster.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

// One allocation. The evidence points to the other structs, so that all of them can grow.
typedef struct {
  nq_evidence evidence;
  nq_summary summary;
  nq_inspection inspection;
} dossier;

typedef struct {
  nq_evidence *evidence;
  nq_ledger ledger;
  nq_confirmation confirmation;
  double all_work;
  nq_task_set counted, recounted, confirmed; // tasks whose first record has been met, in each role
  nq_roster counters, auditors, dropped;
} gathering;

// ---- Machines ----

static double share_of_task(const gathering *gathering, uint64_t task) {
  const double cost = nq_cost_of_task(&gathering->ledger.count->plan->costs, task);
  return cost > 0 ? cost / gathering->all_work : 0;
}

// Where no numerator stands, a count is held against the recounts and a recount against the counts.
static bool differs(const gathering *gathering, const nq_entry *entry, bool is_recount) {
  const nq_ruling *ruling = nq_ruling_on(&gathering->ledger, entry->record.task);
  if (!ruling) return false;
  if (ruling->numerator != NQ_NO_COUNT) return entry->record.numerator != ruling->numerator;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->numerator != entry->record.numerator &&
        (entry->is_dropped || (!vote->is_dropped && vote->is_recount != is_recount)))
      return true;
  }
  return false;
}

// A copy that an audit left beside the count is no further recount.
static bool is_spare_copy(const gathering *gathering, const nq_entry *entry) {
  if (!entry->header->answers) return false;
  const nq_ruling *ruling = nq_ruling_on(&gathering->ledger, entry->record.task);
  if (!ruling) return nq_task_set_has(&gathering->recounted, entry->record.task);
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->run == entry->record.run && vote->answers < entry->header->answers) return true;
  }
  return false;
}

static nq_status add_dropped(gathering *gathering, const nq_entry *entry) {
  if (!entry->header->run) return NQ_OK;
  nq_machine *machine = nq_roster_find(&gathering->dropped, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  machine->tasks++;
  machine->differing += differs(gathering, entry, entry->header->kind == NQ_OF_AUDIT);
  return NQ_OK;
}

// Records that a running count has added since the first reading are left for the next report.
static bool is_saved(const gathering *gathering, const nq_entry *entry) {
  return nq_task_set_has(&gathering->ledger.count->done, entry->record.task);
}

static nq_status add_recount(void *context, const nq_entry *entry) {
  gathering *gathering = context;
  if (is_spare_copy(gathering, entry)) return NQ_OK;
  if (entry->is_dropped) return add_dropped(gathering, entry);
  if (!is_saved(gathering, entry)) return NQ_OK;
  nq_machine *machine = nq_roster_find(&gathering->auditors, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  machine->differing += differs(gathering, entry, true);
  nq_machine_credit(machine, entry, share_of_task(gathering, entry->record.task),
                    &gathering->recounted);
  return NQ_OK;
}

static nq_status add_count(void *context, const nq_entry *entry) {
  gathering *gathering = context;
  if (entry->is_dropped) return add_dropped(gathering, entry);
  if (!is_saved(gathering, entry)) return NQ_OK;
  nq_machine *machine = nq_roster_find(&gathering->counters, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  machine->differing += differs(gathering, entry, false);
  const double share = share_of_task(gathering, entry->record.task);
  if (nq_machine_credit(machine, entry, share, &gathering->counted) &&
      nq_task_set_has(&gathering->recounted, entry->record.task)) {
    machine->audited_tasks++;
    machine->audited_fraction += share;
  }
  return NQ_OK;
}

// A machine's share has been rounded, and must still equal its part that was audited if all was.
static nq_machines finish_counters(nq_roster *roster) {
  const nq_machines machines = nq_roster_finish(roster);
  for (size_t i = 0; i < machines.count; i++) {
    nq_machine *machine = &machines.at[i];
    if (machine->audited_tasks == machine->tasks) machine->audited_fraction = machine->fraction;
  }
  return machines;
}

static nq_status list_machines(gathering *gathering) {
  const nq_ledger *ledger = &gathering->ledger;
  const nq_drops *drops = &ledger->count->drops;
  nq_status status = NQ_OK;
  for (size_t i = 0; i < drops->count && status == NQ_OK; i++)
    if (!nq_roster_find(&gathering->dropped, &drops->runs[i])) status = NQ_OUT_OF_MEMORY;
  if (status == NQ_OK) status = nq_journal_revisit_all(&ledger->audits, add_recount, gathering);
  if (status == NQ_OK) status = nq_journal_revisit_all(ledger->count, add_count, gathering);
  nq_evidence *evidence = gathering->evidence;
  evidence->counters = finish_counters(&gathering->counters);
  evidence->auditors = nq_roster_finish(&gathering->auditors);
  evidence->dropped = nq_roster_finish(&gathering->dropped);
  return status;
}

// ---- What is confirmed ----

static int by_name(const void *name, const void *machine) {
  const char *other = ((const nq_machine *)machine)->name;
  return *other ? strcmp(name, other) : -1; // the nameless machine is last
}

static nq_status add_if_confirmed(void *context, const nq_entry *entry) {
  gathering *gathering = context;
  const uint64_t task = entry->record.task;
  if (!nq_task_set_has(&gathering->confirmation.tasks, task) ||
      !nq_task_set_add(&gathering->confirmed, task) ||
      !nq_record_stands(&gathering->ledger, &entry->record))
    return NQ_OK;
  const nq_machines counters = gathering->evidence->counters;
  const nq_machine *machine = bsearch(entry->header->provenance.machine, counters.at,
                                      counters.count, sizeof *machine, by_name);
  if (machine)
    gathering->evidence->confirmed_by_counter[machine - counters.at] +=
        share_of_task(gathering, task);
  return NQ_OK;
}

static nq_status weigh_confirmation(gathering *gathering) {
  const double ROUNDING = 1e-9; // by which a sum of all a machine's shares may miss the whole
  nq_evidence *evidence = gathering->evidence;
  const nq_journal *count = gathering->ledger.count;
  const nq_machines counters = evidence->counters;
  double *shares = evidence->confirmed_by_counter = calloc(counters.count + 1, sizeof *shares);
  if (!shares) return NQ_OUT_OF_MEMORY;
  const nq_task_set *tasks = &gathering->confirmation.tasks;
  nq_status status = nq_find_confirmation(&gathering->ledger, &gathering->confirmation);
  if (status == NQ_OK && tasks->members)
    status = nq_journal_revisit(count, add_if_confirmed, gathering);
  if (status != NQ_OK) return status;
  for (size_t i = 0; i < counters.count; i++)
    if (shares[i] > counters.at[i].fraction * (1 - ROUNDING)) shares[i] = counters.at[i].fraction;
  evidence->confirmed_tasks = tasks->members;
  evidence->confirmed_fraction = nq_share_of(&count->plan->costs, tasks);
  evidence->has_self_audit = gathering->confirmation.has_self_audit;
  return NQ_OK;
}

// ---- The whole ----

static void list_task(nq_task_sample *tasks, uint64_t task) {
  if (tasks->count < NQ_LENGTH(tasks->first)) tasks->first[tasks->count] = task;
  tasks->count++;
}

static void list_rulings(const nq_ledger *ledger, nq_evidence *evidence) {
  for (const nq_ruling *at = ledger->rulings; at < ledger->rulings + ledger->ruling_count; at++) {
    if (at->is_conflict) list_task(&evidence->conflicts, at->task);
    if (at->ever_differed) list_task(&evidence->differing, at->task);
    if (at->standing == NQ_DISPUTED) list_task(&evidence->disputed, at->task);
    if (at->standing == NQ_SETTLED) list_task(&evidence->settled, at->task);
  }
}

static nq_status read_records(gathering *gathering, nq_journal *count) {
  nq_evidence *evidence = gathering->evidence;
  const nq_ledger *ledger = &gathering->ledger;
  const uint64_t tasks = count->done.tasks;
  if (!nq_task_set_init(&gathering->counted, tasks) ||
      !nq_task_set_init(&gathering->recounted, tasks) ||
      !nq_task_set_init(&gathering->confirmed, tasks))
    return NQ_OUT_OF_MEMORY;
  nq_status status = nq_ledger_open(&gathering->ledger, count, false);
  if (status == NQ_OK) status = list_machines(gathering);
  if (status == NQ_OK) status = weigh_confirmation(gathering);
  if (status == NQ_OK)
    status = nq_bound_wrong_work(ledger, &evidence->random_recounts, &evidence->wrong_work_bound);
  if (status != NQ_OK) return status;
  list_rulings(ledger, evidence);
  if (nq_has_doubted_count(ledger))
    evidence->wrong_work_bound = 1; // it assumes that none was found
  evidence->denominator = count->plan->scheme.denominator;
  evidence->dropped_records = count->dropped_records + ledger->audits.dropped_records;
  evidence->audited_tasks = gathering->recounted.members;
  evidence->audited_fraction = nq_share_of(&count->plan->costs, &gathering->recounted);
  return NQ_OK;
}

static nq_status add_total(dossier *dossier, const nq_ledger *ledger, double count_seconds) {
  nq_evidence *evidence = &dossier->evidence;
  const nq_inspection *seen = &dossier->inspection;
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_pass_gate(ledger, count_seconds, &result, &dossier->inspection);
  evidence->has_count = status == NQ_OK || result.check == NQ_CHECK_MISMATCH;
  evidence->count = result.count;
  evidence->check = result.check;
  evidence->check_count = seen->check_count;
  memcpy(evidence->checks, seen->checks, sizeof seen->checks);
  if (evidence->has_count) {
    evidence->has_colours = seen->has_colours;
    memcpy(evidence->by_colour, seen->by_colour, sizeof seen->by_colour);
    memcpy(evidence->by_shard, seen->by_shard, sizeof seen->by_shard);
  }
  evidence->estimate = seen->has_estimate ? &seen->plausibility.estimate : NULL;
  evidence->estimate_catches = seen->plausibility.catches;
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

nq_status nq_evidence_for(nq_journal *count, const nq_summary *summary, double count_seconds,
                          nq_evidence **evidence) {
  dossier *dossier = calloc(1, sizeof *dossier);
  gathering *gathering = dossier ? calloc(1, sizeof *gathering) : NULL;
  if (!gathering) {
    free(dossier);
    return NQ_OUT_OF_MEMORY;
  }
  gathering->evidence = &dossier->evidence;
  gathering->all_work = nq_total_cost(&count->plan->costs);
  nq_status status = read_records(gathering, count);
  if (status == NQ_OK) status = add_total(dossier, &gathering->ledger, count_seconds);
  dossier->summary = *summary;
  dossier->summary.damaged_lines += gathering->ledger.audits.damaged_lines;
  dossier->evidence.summary = &dossier->summary;
  if (status == NQ_OK || status == NQ_CHECK_FAILED)
    *evidence = &dossier->evidence;
  else
    nq_evidence_free(&dossier->evidence);
  nq_task_set_free(&gathering->counted);
  nq_task_set_free(&gathering->recounted);
  nq_task_set_free(&gathering->confirmed);
  nq_task_set_free(&gathering->confirmation.tasks);
  nq_ledger_close(&gathering->ledger);
  free(gathering);
  return status;
}

void nq_evidence_free(nq_evidence *evidence) {
  if (!evidence) return;
  nq_machines_free(evidence->counters);
  nq_machines_free(evidence->auditors);
  nq_machines_free(evidence->dropped);
  free(evidence->confirmed_by_counter);
  free(evidence);
}
