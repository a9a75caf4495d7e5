#include "audit/ruling.h"

#include <string.h>

static bool has_ever_differed(nq_entries entries) {
  bool has_count = false, has_recount = false, any_differs = false;
  NQ_FOR_EACH_ENTRY(entry, entries) {
    *(entry->is_recount ? &has_recount : &has_count) = true;
    any_differs |= entry->record.numerator != entries.first->record.numerator;
  }
  return has_count && has_recount && any_differs;
}

// A record that names no machine may be by any of them.
static bool has_two_machines(const nq_ledger *ledger, nq_entries entries) {
  const char *first = "";
  NQ_FOR_EACH_ENTRY(entry, entries) {
    const char *machine = nq_machine_of(ledger, entry);
    if (entry->is_dropped || !*machine) continue;
    if (*first && strcmp(first, machine) != 0) return true;
    first = machine;
  }
  return false;
}

nq_ruling nq_rule_on(const nq_ledger *ledger, uint64_t task) {
  const nq_entries entries = nq_entries_of(ledger, task);
  nq_ruling ruling = {nq_count_of(entries), .ever_differed = has_ever_differed(entries)};
  if (!ruling.count) return ruling;
  const char *counter = nq_machine_of(ledger, ruling.count);
  bool dropped_differs = false;
  NQ_FOR_EACH_ENTRY(entry, entries) {
    const bool differs = entry->record.numerator != ruling.count->record.numerator;
    if (entry->is_dropped) {
      dropped_differs |= differs;
      ruling.is_contested |= differs && strcmp(counter, nq_machine_of(ledger, entry)) != 0;
    } else if (entry->is_recount) {
      ruling.is_audited = true;
      ruling.is_self_audited |= *counter && strcmp(counter, nq_machine_of(ledger, entry)) == 0;
      ruling.recount_differs |= differs;
    } else {
      ruling.counts_differ |= differs;
    }
  }
  ruling.recount_differs |= ruling.is_audited && ruling.counts_differ;
  ruling.awaits_audit = dropped_differs && !ruling.is_audited && !ruling.counts_differ;
  ruling.has_two_machines = has_two_machines(ledger, entries);
  return ruling;
}

bool nq_rule_on_all(nq_rulings *rulings, const nq_ledger *ledger, nq_shard shard) {
  const uint64_t tasks = nq_task_total(ledger);
  *rulings = (nq_rulings){.ledger = ledger};
  if (!nq_task_set_init(&rulings->done, tasks) || !nq_task_set_init(&rulings->audited, tasks) ||
      !nq_task_set_init(&rulings->confirmed, tasks) || !nq_task_set_init(&rulings->disputed, tasks))
    return false;
  for (uint64_t task = 0; task < tasks; task++) {
    if (!nq_shard_holds(shard, task)) continue;
    const nq_ruling ruling = nq_rule_on(ledger, task);
    rulings->missing += !ruling.count;
    if (ruling.count) nq_task_set_add(&rulings->done, task);
    if (ruling.is_audited) nq_task_set_add(&rulings->audited, task);
    if (nq_is_confirmed(ruling)) nq_task_set_add(&rulings->confirmed, task);
    if (nq_is_disputed(ruling)) nq_task_set_add(&rulings->disputed, task);
  }
  return true;
}

void nq_rulings_free(nq_rulings *rulings) {
  nq_task_set_free(&rulings->done);
  nq_task_set_free(&rulings->audited);
  nq_task_set_free(&rulings->confirmed);
  nq_task_set_free(&rulings->disputed);
  *rulings = (nq_rulings){0};
}
