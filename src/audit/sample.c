#include "audit/sample.h"

#include "audit/roster.h"
#include "util/bits.h"
#include "util/grow.h"

#include <math.h>
#include <stdlib.h>

// Schemes with more tasks than this have tasks so long that no machine recounts as many in time.
enum { MOST_DEFAULT_TASKS = 1 << 20 };

uint64_t nq_own_machine_key(const nq_options *options) {
  return nq_machine_key(nq_provenance_here(options->machine).machine);
}

// ---- A task of each machine ----

typedef struct {
  uint64_t task;
  double ticket; // negative if a task of this machine has been recounted already
} pick;

typedef struct {
  const nq_scope *scope;
  const nq_lottery *lottery;
  nq_roster roster;
  pick *picks; // in the roster's order
  size_t count;
} picking;

static nq_status keep_best(void *context, const nq_entry *entry) {
  picking *picking = context;
  const uint64_t task = entry->record.task;
  if (!nq_task_set_has(&picking->scope->tasks, task)) return NQ_OK;
  const nq_machine *machine = nq_roster_find(&picking->roster, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  const size_t index = (size_t)(machine - picking->roster.machines);
  if (index == picking->count) {
    pick *picks = nq_with_room(picking->picks, index, sizeof *picks);
    if (!picks) return NQ_OUT_OF_MEMORY;
    picks[picking->count++] = (pick){task, INFINITY};
    picking->picks = picks;
  }
  const bool is_recounted = nq_task_set_has(&picking->scope->recounted, task);
  const double ticket = is_recounted ? -1 : nq_ticket_of(picking->lottery, task);
  if (ticket < picking->picks[index].ticket) picking->picks[index] = (pick){task, ticket};
  return NQ_OK;
}

static nq_status pick_for_machines(const nq_scope *scope, const nq_lottery *lottery,
                                   nq_task_set *picked) {
  picking picking = {.scope = scope, .lottery = lottery};
  const nq_status status = nq_journal_revisit(scope->ledger.count, keep_best, &picking);
  for (size_t i = 0; i < picking.count; i++)
    if (picking.picks[i].ticket >= 0) nq_task_set_add(picked, picking.picks[i].task);
  free(picking.picks);
  nq_machines_free(nq_roster_finish(&picking.roster));
  return status;
}

// ---- Disputes ----

// Each machine has its say once, so that an audit can resume. But only a fresh recount can name the
// wrong one of two counts.
static bool wants_recount(const nq_ruling *ruling, uint64_t machine) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->machine == machine && vote->is_trusted && !vote->is_dropped && !ruling->is_conflict)
      return false;
  }
  return ruling->standing == NQ_DISPUTED;
}

// ---- The sample ----

static void append(nq_sample *sample, uint64_t task, bool is_targeted) {
  if (!nq_task_set_add(&sample->tasks, task)) return;
  sample->order.tasks[sample->order.count++] = task;
  if (is_targeted) nq_task_set_add(&sample->targeted, task);
}

// The draw's first task is the pick of some machine, and keeps its place as a random one.
static nq_status put_in_order(nq_sample *sample, const nq_scope *scope, nq_task_list drawn,
                              const nq_task_set *picked) {
  const nq_ledger *ledger = &scope->ledger;
  sample->order.tasks =
      calloc(drawn.count + picked->members + ledger->disputed + 1, sizeof(uint64_t));
  if (!sample->order.tasks) return NQ_OUT_OF_MEMORY;
  if (drawn.count && nq_task_set_has(picked, *drawn.tasks)) append(sample, *drawn.tasks, false);
  NQ_FOR_EACH_TASK(task, picked) { append(sample, task, true); }
  sample->compulsory = sample->order.count;

  const uint64_t machine = nq_own_machine_key(ledger->count->options);
  for (const nq_ruling *at = ledger->rulings; at < ledger->rulings + ledger->ruling_count; at++)
    if (nq_task_set_has(&scope->tasks, at->task) && wants_recount(at, machine))
      append(sample, at->task, true);
  for (uint64_t i = 0; i < drawn.count; i++) append(sample, drawn.tasks[i], false);
  return NQ_OK;
}

// A sample of a given size includes the earlier recounts, which is how an audit resumes.
static nq_status draw(const nq_scope *scope, const nq_lottery *lottery, nq_task_list *drawn) {
  const nq_options *options = scope->ledger.count->options;
  nq_task_set candidates;
  if (!nq_task_set_init(&candidates, scope->tasks.tasks)) return NQ_OUT_OF_MEMORY;
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    const nq_ruling *ruling = nq_ruling_on(&scope->ledger, task);
    if (!nq_task_set_has(&scope->recounted, task) && !(ruling && ruling->standing == NQ_DISPUTED))
      nq_task_set_add(&candidates, task);
  }
  const uint64_t size = options->sample;
  const uint64_t wanted = size ? size - NQ_MIN(size, scope->sampled.members) : MOST_DEFAULT_TASKS;
  const nq_status status = nq_draw(lottery, &candidates, wanted, options, drawn);
  nq_task_set_free(&candidates);
  return status;
}

nq_status nq_choose_sample(nq_sample *sample, const nq_scope *scope, uint64_t seed) {
  const nq_journal *count = scope->ledger.count;
  const nq_lottery lottery = nq_lottery_for(&count->plan->costs, seed);
  const uint64_t tasks = scope->tasks.tasks;
  sample->seed = seed;
  sample->kind = scope->kind;
  nq_task_set picked;
  if (!nq_task_set_init(&sample->tasks, tasks) || !nq_task_set_init(&sample->targeted, tasks) ||
      !nq_task_set_init(&picked, tasks))
    return NQ_OUT_OF_MEMORY;
  nq_task_list drawn = {0};
  nq_status status = draw(scope, &lottery, &drawn);
  if (status == NQ_OK && !count->options->sample && !count->options->counted_by)
    status = pick_for_machines(scope, &lottery, &picked);
  if (status == NQ_OK) status = put_in_order(sample, scope, drawn, &picked);
  free(drawn.tasks);
  nq_task_set_free(&picked);
  return status;
}

void nq_sample_free(nq_sample *sample) {
  free(sample->order.tasks);
  nq_task_set_free(&sample->tasks);
  nq_task_set_free(&sample->targeted);
}
