#include "audit/evidence.h"

#include "audit/bound.h"
#include "audit/draw.h"
#include "audit/gate.h"
#include "audit/roster.h"
#include "audit/summary.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

// The evidence and the structs that it points to, in one allocation. The public struct holds
// pointers to the others so that each of them can gain fields.
typedef struct {
  nq_evidence evidence;
  nq_summary summary;
  nq_inspection inspection;
} dossier;

static void list_task(nq_task_sample *tasks, uint64_t task) {
  if (tasks->count < NQ_LENGTH(tasks->first)) tasks->first[tasks->count] = task;
  tasks->count++;
}

static void add_tasks(nq_evidence *evidence, const nq_rulings *rulings) {
  const nq_ledger *ledger = rulings->ledger;
  for (uint64_t task = 0; task < nq_task_total(ledger); task++) {
    const nq_ruling ruling = nq_rule_on(ledger, task);
    if (ruling.counts_differ) list_task(&evidence->conflicts, task);
    if (ruling.ever_differed) list_task(&evidence->differing, task);
    if (nq_is_disputed(ruling)) list_task(&evidence->disputed, task);
    evidence->has_self_audit |= ruling.is_self_audited;
  }
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    evidence->dropped_records += entry->is_dropped && !entry->is_spare;
  }
  evidence->denominator = ledger->plan->scheme.denominator;
  evidence->audited_tasks = rulings->audited.members;
  evidence->audited_fraction = nq_share_of(&ledger->plan->costs, &rulings->audited);
  evidence->confirmed_tasks = rulings->confirmed.members;
  evidence->confirmed_fraction = nq_share_of(&ledger->plan->costs, &rulings->confirmed);
}

static bool add_machines(nq_evidence *evidence, const nq_ledger *ledger) {
  return nq_add_machines(&evidence->counters, ledger, NQ_COUNTERS, 1,
                         &evidence->confirmed_by_counter) &&
         nq_add_machines(&evidence->auditors, ledger, NQ_AUDITORS, 1, NULL) &&
         nq_add_machines(&evidence->dropped, ledger, NQ_DROPPED, 1, NULL);
}

// The summary is made without the present time, so that the same folders always give the same
// evidence.
static void add_summary(dossier *dossier, const nq_rulings *rulings) {
  nq_summing summing = {0};
  nq_add_to_summary(&summing, rulings);
  dossier->summary = nq_finish_summary(&summing, 0);
  dossier->summary.damaged_lines += rulings->ledger->damaged_lines[NQ_OF_AUDIT];
  dossier->evidence.summary = &dossier->summary;
}

static nq_status add_total(dossier *dossier, const nq_rulings *rulings, double count_seconds,
                           const nq_options *options) {
  nq_evidence *evidence = &dossier->evidence;
  const nq_inspection *seen = &dossier->inspection;
  nq_result result = NQ_RESULT_INIT;
  const nq_status status =
      nq_pass_gate(rulings, count_seconds, options, &result, &dossier->inspection);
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
  evidence->estimate_check = result.estimate_check;
  evidence->estimate = result.estimate_check ? &seen->plausibility.estimate : NULL;
  evidence->estimate_catches = seen->plausibility.catches;
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

nq_status nq_evidence_for(const nq_rulings *rulings, double count_seconds,
                          const nq_options *options, nq_evidence **evidence) {
  dossier *dossier = calloc(1, sizeof *dossier);
  if (!dossier) return NQ_OUT_OF_MEMORY;
  nq_evidence *found = &dossier->evidence;
  add_summary(dossier, rulings);
  add_tasks(found, rulings);
  nq_status status = add_machines(found, rulings->ledger) ? NQ_OK : NQ_OUT_OF_MEMORY;
  if (status == NQ_OK)
    status = nq_bound_wrong_work(rulings, &found->random_recounts, &found->wrong_work_bound);
  if (status == NQ_OK) status = add_total(dossier, rulings, count_seconds, options);
  if (status == NQ_OK || status == NQ_CHECK_FAILED)
    *evidence = found;
  else
    nq_evidence_free(found);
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
