// The rule of three: n random recounts miss a share w of the work with odds under exp(-n w), which
// is 5% where n w is about 3. An audit in shards may test some parts harder than others, or not at
// all, and the bound must hold for wrong work that lies where the test was weakest. So the work is
// laid out from 0 to 1, with shard I of K from I/K to (I+1)/K. A recount that was drawn from that
// shard adds K to the n of that stretch.
#include "audit/bound.h"

#include "audit/draw.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  double key, value;
} pair;

typedef struct {
  const nq_ledger *ledger;
  nq_task_set recounted;
  pair *steps; // a place, and how much n changes there
  size_t count;
} profile;

static int by_key(const void *first, const void *second) {
  const double a = ((const pair *)first)->key, b = ((const pair *)second)->key;
  return (a > b) - (a < b);
}

static nq_status add_recount(void *context, const nq_entry *entry) {
  profile *profile = context;
  const uint64_t task = entry->record.task;
  if (!nq_task_set_has(&profile->ledger->audits.done, task) ||
      !nq_recount_is_trusted(profile->ledger, entry) ||
      nq_sample_kind_of(profile->ledger, entry) != NQ_SAMPLE_RANDOM ||
      !nq_task_set_add(&profile->recounted, task))
    return NQ_OK;
  const double shards = nq_shards_of_sample(entry), shard = nq_shard_of(task, (uint32_t)shards);
  profile->steps[profile->count++] = (pair){shard / shards, shards};
  profile->steps[profile->count++] = (pair){(shard + 1) / shards, -shards};
  return NQ_OK;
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

nq_status nq_bound_wrong_work(const nq_ledger *ledger, uint64_t *recounts, double *share) {
  const nq_costs *costs = &ledger->count->plan->costs;
  const nq_task_set *audited = &ledger->audits.done;
  profile profile = {ledger, .steps = calloc(2 * audited->members + 1, sizeof(pair))};
  const nq_status status = profile.steps && nq_task_set_init(&profile.recounted, audited->tasks)
                               ? nq_journal_revisit(&ledger->audits, add_recount, &profile)
                               : NQ_OUT_OF_MEMORY;
  *recounts = profile.recounted.members;
  *share = 1;
  if (status == NQ_OK && *recounts) {
    cut_into_stretches(&profile);
    const double not_recounted = 1 - nq_share_of(costs, &profile.recounted);
    *share = fmin(most_missed(&profile, nq_least_odds(costs)), not_recounted);
  }
  nq_task_set_free(&profile.recounted);
  free(profile.steps);
  return status;
}
