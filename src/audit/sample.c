#include "audit/sample.h"

#include "util/bits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The most tasks that are drawn when only a time limit is given. A scheme with more tasks has such
// long ones that no machine would recount this many in the time.
enum { MOST_DEFAULT_TASKS = 1 << 20 };

// ---- A task of each machine ----

typedef struct {
  const char *machine;
  double ticket; // negative if the task has been recounted already, and infinite if there is none
  uint64_t task;
} pick;

static int by_machine_and_ticket(const void *first, const void *second) {
  const pick *a = first, *b = second;
  const int order = strcmp(a->machine, b->machine);
  return order ? order : (a->ticket > b->ticket) - (a->ticket < b->ticket);
}

static bool pick_for_machines(const nq_scope *scope, const nq_lottery *lottery,
                              nq_task_set *picked) {
  const nq_ledger *ledger = scope->rulings->ledger;
  pick *best = calloc(ledger->heading_count, sizeof *best); // under each heading
  if (!best) return false;
  for (size_t i = 0; i < ledger->heading_count; i++)
    best[i] = (pick){ledger->headings[i].header.provenance.machine, .ticket = INFINITY};
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    const double ticket =
        nq_task_set_has(&scope->recounted, task) ? -1 : nq_ticket_of(lottery, task);
    NQ_FOR_EACH_ENTRY(entry, nq_entries_of(ledger, task)) {
      pick *own = &best[entry->heading];
      if (nq_is_count_by(ledger, entry, NULL) && ticket < own->ticket)
        *own = (pick){own->machine, ticket, task};
    }
  }
  qsort(best, ledger->heading_count, sizeof *best, by_machine_and_ticket);
  for (size_t i = 0; i < ledger->heading_count; i++) {
    const bool is_its_best = !i || strcmp(best[i - 1].machine, best[i].machine) != 0;
    if (is_its_best && best[i].ticket >= 0 && isfinite(best[i].ticket))
      nq_task_set_add(picked, best[i].task);
  }
  free(best);
  return true;
}

// ---- Disputes ----

// Each machine recounts a disputed task only once, so that an audit that resumes does not repeat
// it.
static bool has_recount_by(const nq_ledger *ledger, uint64_t task, const char *machine) {
  NQ_FOR_EACH_ENTRY(entry, nq_entries_of(ledger, task)) {
    if (entry->is_recount && !entry->is_dropped &&
        strcmp(nq_machine_of(ledger, entry), machine) == 0)
      return true;
  }
  return false;
}

// ---- The sample ----

static void append(nq_sample *sample, uint64_t task, bool is_targeted) {
  if (!nq_task_set_add(&sample->tasks, task)) return;
  sample->order.tasks[sample->order.count++] = task;
  if (is_targeted) nq_task_set_add(&sample->targeted, task);
}

// The order is one task of each machine, then the disputed tasks, and then the draw. The first task
// of the draw may also be a machine's pick. It then goes first, and still counts as drawn at
// random.
static nq_status put_in_order(nq_sample *sample, const nq_scope *scope, nq_task_list drawn,
                              const nq_task_set *picked) {
  const nq_rulings *rulings = scope->rulings;
  sample->order.tasks =
      calloc(drawn.count + picked->members + rulings->disputed.members + 1, sizeof(uint64_t));
  if (!sample->order.tasks) return NQ_OUT_OF_MEMORY;
  if (drawn.count && nq_task_set_has(picked, *drawn.tasks)) append(sample, *drawn.tasks, false);
  NQ_FOR_EACH_TASK(task, picked) { append(sample, task, true); }
  sample->compulsory = sample->order.count;

  NQ_FOR_EACH_TASK(task, &rulings->disputed) {
    if (nq_task_set_has(&scope->tasks, task) &&
        !has_recount_by(rulings->ledger, task, scope->here.machine))
      append(sample, task, true);
  }
  for (uint64_t i = 0; i < drawn.count; i++) append(sample, drawn.tasks[i], false);
  return NQ_OK;
}

// A sample of a given size includes the earlier recounts, which is how an audit resumes.
static nq_status draw(const nq_scope *scope, const nq_lottery *lottery, const nq_options *options,
                      nq_task_list *drawn) {
  nq_task_set candidates;
  if (!nq_task_set_init(&candidates, scope->tasks.tasks)) return NQ_OUT_OF_MEMORY;
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    if (!nq_task_set_has(&scope->recounted, task) &&
        !nq_task_set_has(&scope->rulings->disputed, task))
      nq_task_set_add(&candidates, task);
  }
  const uint64_t size = options->sample;
  const uint64_t wanted = size ? size - NQ_MIN(size, scope->sampled.members) : MOST_DEFAULT_TASKS;
  const nq_status status = nq_draw(lottery, &candidates, wanted, options, drawn);
  nq_task_set_free(&candidates);
  return status;
}

nq_status nq_choose_sample(nq_sample *sample, const nq_scope *scope, uint64_t seed,
                           const nq_options *options) {
  const nq_lottery lottery = nq_lottery_for(&scope->rulings->ledger->plan->costs, seed);
  const uint64_t tasks = scope->tasks.tasks;
  sample->seed = seed;
  sample->kind = scope->kind;
  nq_task_set picked;
  if (!nq_task_set_init(&sample->tasks, tasks) || !nq_task_set_init(&sample->targeted, tasks) ||
      !nq_task_set_init(&picked, tasks))
    return NQ_OUT_OF_MEMORY;
  nq_task_list drawn = {0};
  nq_status status = draw(scope, &lottery, options, &drawn);
  if (status == NQ_OK && !options->sample && !options->counted_by &&
      !pick_for_machines(scope, &lottery, &picked))
    status = NQ_OUT_OF_MEMORY;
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
