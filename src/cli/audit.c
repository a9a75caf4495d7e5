// nqueens audit
#include "api/engines.h"
#include "cli/journal_input.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/signals.h"
#include "core/known.h"
#include "journal/recount.h"
#include "util/bits.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

static const option sample_option = {"sample", "M",
                                     "M tasks, or all (default: ten minutes' worth)"};
static const option seed_option = {"seed", "S", "repeat an earlier sample (default: a random one)"};

static const double DEFAULT_SECONDS = 600;

// Plans with more tasks than this have tasks so long that no machine recounts as many in time.
enum { MOST_DEFAULT_TASKS = 1 << 20 };

static uint64_t read_sample_size(const arguments *arguments) {
  const char *text = option_text(arguments, &sample_option);
  if (!text) return MOST_DEFAULT_TASKS;
  if (strcmp(text, "all") == 0) return UINT64_MAX;
  return parse_number(text, "--sample, unless it is 'all',", 1, UINT32_MAX);
}

// A forger who could foresee the seed would know which tasks are safe.
static uint64_t read_seed(const arguments *arguments) {
  uint64_t seed;
  if (getentropy(&seed, sizeof seed) != 0)
    fail(EXIT_SYSTEM_ERROR, "cannot get a random seed: %s", strerror(errno));
  return option_number(arguments, &seed_option, 0, UINT64_MAX, seed);
}

// The fastest of the kernels that did least of the counting.
static const char *least_used_kernel(const journal *journal) {
  const uint64_t *records = journal->records_by_kernel;
  nq_kernel least = NQ_PORTABLE;
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
    if (nq_kernel_is_supported(kernel) && records[kernel] <= records[least]) least = kernel;
  return nq_kernel_name(least);
}

static void show_timed_progress(const nq_progress *of_sample, void *display) {
  nq_progress progress = *of_sample;
  const double left = NQ_MAX(DEFAULT_SECONDS - progress.seconds, 0);
  if (progress.seconds_left < 0 || progress.seconds_left > left) {
    progress.seconds_left = left;
    progress.fraction = 1 - left / DEFAULT_SECONDS;
  }
  progress_show(&progress, display);
}

static void print_findings(const journal *journal, const nq_plan *plan, const findings *findings,
                           uint64_t seed) {
  const bool other_kernel = !journal->records_by_kernel[plan->kernel];
  printf("recounted   %" PRIu64 " of %" PRIu64 " saved tasks, with seed %" PRIu64 "\n",
         findings->recounted, journal->done.members, seed);
  printf("covered     %s of the whole count's work\n", share_phrase(findings->share).text);
  printf("route       %s, kernel %s\n",
         plan->engine->recount ? "the engine's second method"
         : other_kernel        ? "the same method on another kernel"
                               : "the same code that counted",
         nq_kernel_name(plan->kernel));
  printf("differing   %" PRIu64 "\n", findings->differing);
}

static bool total_passes(const journal *journal) {
  count_report report = {.result = NQ_RESULT_INIT};
  check_total(journal, journal->numerator, &report);
  nq_known known;
  if (report.result.check == NQ_CHECK_UNKNOWN ||
      !nq_known_count(&journal->plan.scheme.board, &known))
    return report.status == NQ_OK;
  if (report.status == NQ_OK)
    note("the total matches the known value (%s)", known.source);
  else
    note("MISMATCH: the total is %s, but the known value is %s (%s)",
         NQ_DECIMAL(nq_from_words(report.result.count)), NQ_DECIMAL(known.count), known.source);
  return report.status == NQ_OK;
}

static exit_status run(const arguments *arguments) {
  const uint64_t wanted = read_sample_size(arguments), seed = read_seed(arguments);
  const bool timed = !option_text(arguments, &sample_option);
  nq_options options = read_settings(arguments);
  catch_stop_signals();
  journal journal;
  read_journal(&journal, arguments);
  if (!journal.done.members && journal_missing(&journal))
    fail(EXIT_INCOMPLETE, "no task is saved yet, so there is nothing to audit");

  nq_plan plan;
  options.engine = journal.plan.engine->name;
  if (!options.kernel || strcmp(options.kernel, "auto") == 0)
    options.kernel = least_used_kernel(&journal);
  const nq_status planned = nq_plan_for(&plan, &journal.plan.scheme.board, &options);
  if (planned != NQ_OK) leave(report_failure(planned, nq_plan_memory(&plan)));

  task_set conflicts = journal_conflicts(&journal);
  const task_list sample = draw_sample(&journal, &conflicts, wanted, seed);
  progress_display display;
  progress_begin(&display, arguments, plan.scheme.board.n, &options);
  if (timed && options.progress) options.progress = show_timed_progress;
  recount recount;
  const nq_status status =
      recount_run(&recount, &plan, &options, sample, timed ? DEFAULT_SECONDS : INFINITY, seed);
  progress_end(&display);

  const findings findings = recount_compare(&recount, &journal);
  print_findings(&journal, &plan, &findings, seed);
  flush_output();
  bool passed = !findings.differing && !conflicts.members;
  if (journal.done.members == plan.scheme.tasks && !conflicts.members)
    passed &= total_passes(&journal);
  const exit_status ending = status == NQ_OK || status == NQ_CHECK_FAILED
                                 ? EXIT_DONE
                                 : report_failure(status, nq_plan_memory(&plan));
  recount_free(&recount);
  free(sample.tasks);
  task_set_free(&conflicts);
  nq_plan_close(&plan);
  journal_close(&journal);
  return passed ? ending : EXIT_CHECK_FAILED;
}

const command audit_command = {
    .name = "audit",
    .operands = "DIR...",
    .summary = "Recount a sample of a saved count by another route",
    .options = (const option *const[]){&sample_option, &seed_option, &shard_option, &kernel_option,
                                       &threads_option, &memory_option, &progress_option,
                                       &no_progress_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
