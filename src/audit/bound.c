// The rule of three: n random recounts miss a share w of the work with odds under exp(-n w), which
// is 5% where n w is about 3. An audit in shards may test some parts harder than others, or not at
// all, and the bound must hold for wrong work that lies where the test was weakest. So the work is
// laid out on a line from 0 to 1, with shard I of K from I/K to (I+1)/K, and n varies along the
// line. A recount that was drawn from one of K shards tests that stretch K times as hard as a draw
// from the whole would, so it adds K to the n there.
#include "audit/bound.h"

#include "audit/draw.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  double key, value;
} pair;

typedef struct {
  nq_task_set recounted;
  pair *steps; // a place, and how much n changes there
  size_t count;
} profile;

static int by_key(const void *first, const void *second) {
  const double a = ((const pair *)first)->key, b = ((const pair *)second)->key;
  return (a > b) - (a < b);
}

static bool is_random_recount(const nq_ledger *ledger, const nq_entry *entry) {
  return entry->is_recount && !entry->is_dropped &&
         nq_header_of(ledger, entry)->sample == NQ_SAMPLE_RANDOM;
}

static void add_recounts(profile *profile, const nq_ledger *ledger) {
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    const uint64_t task = entry->record.task;
    if (!is_random_recount(ledger, entry) || !nq_task_set_add(&profile->recounted, task)) continue;
    const double shards = nq_header_of(ledger, entry)->shards,
                 shard = nq_shard_of(task, (uint32_t)shards);
    profile->steps[profile->count++] = (pair){shard / shards, shards};
    profile->steps[profile->count++] = (pair){(shard + 1) / shards, -shards};
  }
}

// Turns the steps into stretches, each an n and its length, with the lowest n first.
static void cut_into_stretches(profile *profile) {
  profile->steps[profile->count++] = (pair){1, 0};
  qsort(profile->steps, profile->count, sizeof(pair), by_key);
  double place = 0, n = 0;
  for (pair *at = profile->steps; at < profile->steps + profile->count; at++) {
    const pair step = *at;
    *at = (pair){n, step.key - place};
    place = step.key;
    n += step.value;
  }
  qsort(profile->steps, profile->count, sizeof(pair), by_key);
}

static double most_missed(const profile *profile, double least_odds) {
  double allowance = log(20) / least_odds, share = 0;
  for (const pair *at = profile->steps; at < profile->steps + profile->count; at++) {
    const double n = at->key, length = at->value;
    if (n * length > allowance) return share + allowance / n;
    allowance -= n * length;
    share += length;
  }
  return 1;
}

// The bound assumes that nothing was found, so there is none while a task is disputed.
nq_status nq_bound_wrong_work(const nq_rulings *rulings, uint64_t *recounts, double *share) {
  const nq_ledger *ledger = rulings->ledger;
  const nq_costs *costs = &ledger->plan->costs;
  size_t most = 0;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) { most += is_random_recount(ledger, entry); }
  profile profile = {.steps = calloc(2 * most + 1, sizeof(pair))};
  const bool has_room = profile.steps && nq_task_set_init(&profile.recounted, costs->tasks);
  if (has_room) add_recounts(&profile, ledger);
  *recounts = profile.recounted.members;
  *share = 1;
  if (has_room && *recounts && !rulings->disputed.members) {
    cut_into_stretches(&profile);
    const double not_recounted = 1 - nq_share_of(costs, &profile.recounted);
    *share = fmin(most_missed(&profile, nq_least_odds(costs)), not_recounted);
  }
  nq_task_set_free(&profile.recounted);
  free(profile.steps);
  return has_room ? NQ_OK : NQ_OUT_OF_MEMORY;
}
