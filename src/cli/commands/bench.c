// nqueens bench: scores this machine. The workloads and their timing are in cli/bench/.
#include "cli/bench/score.h"
#include "cli/json.h"
#include "cli/settings.h"
#include "cli/signals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LEAST_N = 8 }; // smaller boards have too little work to time
static const double DEFAULT_SAMPLE_SECONDS = 0.5;

static const option workload_option = {"workload", "NAME", "what to time (default: 1)"};
static const option sweep_option = {"sweep", NULL, "time 1, 2, 4 and so on up to all threads"};
static const option signature_option = {
    "signature", NULL, "print only the signature, which is the number of steps in the work"};

static void explain_workloads(void) {
  puts("\nWorkloads:");
  const workload *workload;
  for (int i = 0; (workload = workload_at(i)); i++)
    printf("  %-18s %s\n", workload->name, workload->summary);
}

static const workload *workload_named(const char *name) {
  char names[256] = "";
  const workload *workload;
  for (int i = 0; (workload = workload_at(i)); i++) {
    if (strcmp(workload->name, name) == 0) return workload;
    append_name(names, sizeof names, workload->name);
  }
  fail(EXIT_BAD_INPUT, "unknown workload '%s'; the workloads are %s", name, names);
}

static workload read_workload(const arguments *arguments, const char *engine) {
  const char *name = option_text(arguments, &workload_option);
  if (!arguments->operand_count) {
    if (option_text(arguments, &engine_option))
      fail(EXIT_BAD_INPUT, "--engine needs N: a workload has its own engines");
    return *(name ? workload_named(name) : workload_at(0));
  }
  if (name) fail(EXIT_BAD_INPUT, "give N or --workload, not both");
  workload single = {
      .counts = {{engine, (int)parse_number(*arguments->operands, "N", LEAST_N, NQ_MAX_N)}}};
  snprintf(single.name, sizeof single.name, "%s N=%d", engine ? engine : "auto", single.counts->n);
  return single;
}

static scorecard measure(const workload *workload, nq_options options, bool is_sweep,
                         double seconds) {
  scorecard card = {.workload = workload, .is_sweep = is_sweep, .has_one_cpu = has_one_cpu()};
  const int all = all_threads_for(workload, &options);
  int threads[MOST_TIMINGS];
  for (int some = 1; some < all; some = is_sweep ? 2 * some : all) threads[card.timings++] = some;
  threads[card.timings++] = all;

  const double sample = seconds > 0 ? seconds / (SAMPLES * card.timings) : DEFAULT_SAMPLE_SECONDS;
  for (int i = 0; i < card.timings; i++) {
    options.threads = threads[i];
    card.timing[i] = time_workload(workload, &options, sample);
    if (i > 0 && card.timing[i].threads <= card.timing[i - 1].threads) {
      note("OpenMP gave only %d of the %d threads", card.timing[i].threads, threads[i]);
      card.timings = i;
    }
    if (card.timing[i].signature != card.timing->signature)
      fail(EXIT_CHECK_FAILED,
           "CHECK FAILED: the work depends on the threads, so there is no score");
  }
  return card;
}

static void print_signature(uint64_t signature, bool as_json) {
  if (!as_json) {
    printf("%" PRIu64 "\n", signature);
    return;
  }
  json_begin_object(NULL);
  json_count("signature", (nq_uint128){.low = signature});
  json_end_object();
}

static exit_status run(const arguments *arguments) {
  nq_options options = read_settings(arguments);
  if (is_gpu_kernel(options.kernel))
    fail(EXIT_BAD_INPUT,
         "bench scores the CPU; to time a GPU, count with --time, or use `make bench-gpu`");
  const workload workload = read_workload(arguments, options.engine);
  const double seconds = options.seconds;
  const bool json = option_text(arguments, &json_option);
  const bool is_sweep = option_text(arguments, &sweep_option);
  catch_stop_signals();
  options.stop = stop_was_signalled;
  if (option_text(arguments, &signature_option)) {
    if (is_sweep || seconds > 0)
      fail(EXIT_BAD_INPUT, "--signature times nothing, so it takes no --seconds or --sweep");
    print_signature(signature_of(&workload, &options), json);
    return EXIT_DONE;
  }

  const scorecard card = measure(&workload, options, is_sweep, seconds);
  (json ? print_score_json : print_score_text)(&card);
  flush_output();
  warn_if_busy(&card);
  return EXIT_DONE;
}

const command bench_command = {
    .name = "bench",
    .operands = "[N]",
    .summary = "Score this machine on a fixed workload, or on one N",
    .options = (const option *const[]){&workload_option, &seconds_option, &sweep_option,
                                       &engine_option, &kernel_option, &threads_option,
                                       &signature_option, &json_option, NULL},
    .most_operands = 1,
    .explain = explain_workloads,
    .run = run,
};
