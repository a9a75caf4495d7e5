// Times a GPU on whole counts, and on a shard of each larger board, from which it projects the
// whole by the model of the tasks' costs. There is a time only for a right answer.
#include "api/engines.h"
#include "core/total.h"
#include "journal/shard.h"
#include "util/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The sums of the numerators of shard 0 are from an earlier, separate program for the GPU. Its
// totals for N=25 and 26 were the known ones, and the CPU has recounted one of its tasks of N=28
// and of 30.
static const struct {
  int n;
  uint32_t shards;
  const char *sum;
} samples[] = {{25, 32, "206579060645742"},
               {26, 64, "1055132442976218"},
               {28, 1000, "8136422320380100"},
               {30, 20000, "54054128406116640"}};

static void print_note(nq_status status, const char *text, void *context) {
  (void)status, (void)context;
  fprintf(stderr, "%s\n", text);
}

static nq_task_state in_first_shard(void *shards, uint64_t task) {
  return nq_shard_of(task, *(const uint32_t *)shards) ? NQ_TASK_LEFT_OUT : NQ_TASK_TO_DO;
}

static double share_of_first_shard(const nq_costs *costs, uint32_t shards) {
  double cost = 0;
  for (uint64_t task = 0; task < costs->tasks; task++)
    if (nq_shard_of(task, shards) == 0) cost += nq_cost_of_task(costs, task);
  return cost / nq_total_cost(costs);
}

// `sum` is NULL for a whole count.
static nq_status time_plan(const nq_plan *plan, uint32_t shards, const char *sum,
                           const nq_options *options) {
  const nq_job job = nq_plan_job(plan);
  nq_outcome outcome;
  nq_status status =
      nq_run(&job, &(nq_hooks){.state = in_first_shard, .context = &shards}, options, &outcome);
  if (status == NQ_OK && !sum)
    status = nq_check_total(&plan->scheme, outcome.numerator, options, &(nq_result){0});
  if (status == NQ_OK && sum && strcmp(NQ_DECIMAL(outcome.numerator), sum) != 0)
    status = NQ_CHECK_FAILED;
  if (status != NQ_OK) return status;
  const double share = share_of_first_shard(&plan->costs, shards);
  printf("N=%d, %.3g%% of the work: %.2f s, and %.2f s of work by %s; %d threads, %.1f GB",
         plan->scheme.board.n, 100 * share, outcome.seconds, outcome.gpu_seconds,
         plan->gpus.devices.name, outcome.threads, (double)nq_plan_memory(plan) / 1e9);
  if (sum) printf("; projected: %.3g GPU-hours", outcome.gpu_seconds / share / 3600);
  putchar('\n');
  return NQ_OK;
}

static nq_status time_board(const char *name, const nq_options *options) {
  char *rest;
  nq_board board;
  if (nq_board_init(&board, (int)strtol(name, &rest, 10)) != NQ_OK) return NQ_BAD_ARGUMENT;
  uint32_t shards = 1;
  const char *sum = NULL;
  for (size_t i = 0; i < NQ_LENGTH(samples); i++)
    if (samples[i].n == board.n && strcmp(rest, "-shard") == 0) {
      shards = samples[i].shards;
      sum = samples[i].sum;
    }
  if (*rest && !sum) return NQ_BAD_ARGUMENT;
  nq_plan plan;
  nq_status status = nq_plan_for(&plan, &board, options);
  if (status == NQ_OK) status = time_plan(&plan, shards, sum, options);
  nq_plan_close(&plan);
  return status;
}

int main(int argc, char **argv) {
  if (argc < 3 || !nq_names_gpu(argv[1])) {
    fputs("usage: gpu KERNEL BOARD...\n"
          "KERNEL is gpu or gpu:I,J. A board is N, or 25-shard, 26-shard, 28-shard or 30-shard.\n",
          stderr);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  const nq_options options = {.kernel = argv[1], .note = print_note};
  for (int i = 2; i < argc; i++) {
    const nq_status status = time_board(argv[i], &options);
    if (status == NQ_OK) continue;
    fprintf(stderr, "gpu: %s: %s\n", argv[i], nq_status_text(status));
    return 1;
  }
  return 0;
}
