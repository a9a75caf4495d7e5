#include "audit/overruled.h"

#include "core/note.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_doubted_count(const nq_ruling *ruling, const nq_vote *vote) {
  return !vote->is_recount && !vote->is_dropped && vote->numerator != ruling->numerator;
}

bool nq_has_doubted_count(const nq_ledger *ledger) {
  for (size_t i = 0; i < ledger->ruling_count; i++) {
    NQ_FOR_EACH_VOTE(vote, &ledger->rulings[i]) {
      if (is_doubted_count(&ledger->rulings[i], vote)) return true;
    }
  }
  return false;
}

typedef struct {
  const nq_ledger *ledger;
  uint64_t *machines; // in order, each once for every task in which it was overruled
  size_t count;
  nq_task_set backed; // tasks that have another record than those of such machines
} search;

static int by_value(const void *first, const void *second) {
  const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

// A ruling's votes are in the order of their machines.
static void list_machines(search *search) {
  for (size_t i = 0; i < search->ledger->ruling_count; i++) {
    const nq_ruling *ruling = &search->ledger->rulings[i];
    const nq_vote *last = NULL;
    NQ_FOR_EACH_VOTE(vote, ruling) {
      if (!is_doubted_count(ruling, vote) || (last && last->machine == vote->machine)) continue;
      search->machines[search->count++] = vote->machine;
      last = vote;
    }
  }
  qsort(search->machines, search->count, sizeof(uint64_t), by_value);
}

static bool is_by_repeat_offender(const search *search, const nq_entry *entry) {
  const uint64_t machine = nq_machine_key(entry->header->provenance.machine);
  const uint64_t *const all = search->machines;
  const uint64_t *at = bsearch(&machine, all, search->count, sizeof machine, by_value);
  return at &&
         ((at > all && at[-1] == machine) || (at + 1 < all + search->count && at[1] == machine));
}

static nq_status add_if_backed(void *context, const nq_entry *entry) {
  search *search = context;
  const bool is_recount = entry->header->kind == NQ_OF_AUDIT;
  if (!is_by_repeat_offender(search, entry) &&
      (!is_recount || nq_recount_is_trusted(search->ledger, entry)))
    nq_task_set_add(&search->backed, entry->record.task);
  return NQ_OK;
}

static nq_status refuse_unless_backed(void *context, const nq_entry *entry) {
  const search *search = context;
  const uint64_t task = entry->record.task;
  const nq_ruling *ruling = nq_ruling_on(search->ledger, task);
  if (nq_task_set_has(&search->backed, task) || (ruling && ruling->standing == NQ_SETTLED))
    return NQ_OK;
  const char *name = entry->header->provenance.machine;
  return nq_note(
      search->ledger->count->options, NQ_CHECK_FAILED,
      "UNCONFIRMED: %s:%" PRIu64 ": there is no total while task %" PRIu64
      " rests on a machine that has "
      "miscounted repeatedly. Name the folders of its audits too, or run `nqueens audit DIR... "
      "--save NEW --sample all%s%s%s`, or drop it",
      entry->line->path, entry->line->number, task, *name ? " --counted-by '" : "", name,
      *name ? "'" : "");
}

nq_status nq_check_overruled_machines(const nq_ledger *ledger) {
  if (ledger->settled < 2) return NQ_OK;
  search search = {ledger, .machines = calloc(ledger->votes.count, sizeof(uint64_t))};
  nq_status status = NQ_OUT_OF_MEMORY;
  if (search.machines && nq_task_set_init(&search.backed, ledger->count->done.tasks)) {
    list_machines(&search);
    status = nq_journal_revisit(ledger->count, add_if_backed, &search);
  }
  if (status == NQ_OK) status = nq_journal_revisit(&ledger->audits, add_if_backed, &search);
  if (status == NQ_OK) status = nq_journal_revisit(ledger->count, refuse_unless_backed, &search);
  nq_task_set_free(&search.backed);
  free(search.machines);
  return status;
}
