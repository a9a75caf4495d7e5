// nqueens bench
#include "api/count.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "cli/signals.h"
#include "core/provenance.h"

#include <inttypes.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARTS = 3, SAMPLES = 5 };
enum { LEAST_N = 8 }; // smaller boards have too little work to time
static const double LEAST_SAMPLE_SECONDS = 0.5;

typedef struct {
  const char *engine;
  int n;
} part;

typedef struct {
  char version[32];
  part parts[MOST_PARTS]; // n is 0 after the last
} workload;

// Scores compare only within a version, so other parts need another. Odd and even boards take
// different paths through the split engine.
static const workload standard = {"1", {{"split", 17}, {"split", 18}, {"vector", 15}}};

static const option signature_option = {"signature", NULL, "print the work signature alone"};

// ---- Measuring ----

// One pass over the workload.
typedef struct {
  double seconds, solutions;
  uint64_t signature;
  nq_result last;
} pass;

static pass mean_pass(const workload *workload, nq_options options, uint64_t passes) {
  pass mean = {0};
  for (int i = 0; i < MOST_PARTS && workload->parts[i].n; i++) {
    nq_board board;
    nq_board_init(&board, workload->parts[i].n);
    options.engine = workload->parts[i].engine;
    uint64_t work;
    const double began = omp_get_wtime();
    const nq_status status = nq_count_passes(&board, &options, passes, &mean.last, &work);
    if (status != NQ_OK) leave(report_status(status, mean.last.memory_bytes));
    mean.seconds += (omp_get_wtime() - began) / (double)passes;
    mean.signature += work / passes;
    mean.solutions += (double)nq_from_words(mean.last.count);
  }
  return mean;
}

typedef struct {
  pass pass;
  double seconds[SAMPLES]; // of a pass, from the least to the most
} timing;

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A sample that ends too soon is dropped, and the next has more passes.
static timing time_workload(const workload *workload, nq_options options) {
  const double MARGIN = 1.2;
  timing timing;
  uint64_t passes = 1;
  for (int taken = 0; taken < SAMPLES;) {
    timing.pass = mean_pass(workload, options, passes);
    if (timing.pass.seconds * (double)passes >= LEAST_SAMPLE_SECONDS)
      timing.seconds[taken++] = timing.pass.seconds;
    else
      passes = (uint64_t)(MARGIN * LEAST_SAMPLE_SECONDS / timing.pass.seconds) + 1;
  }
  qsort(timing.seconds, SAMPLES, sizeof *timing.seconds, by_value);
  return timing;
}

static double score(const timing *timing) {
  return timing->pass.solutions / timing->seconds[SAMPLES / 2] / 1e6;
}

// ---- Reporting ----

static void print_json_timing(const char *name, const timing *timing) {
  printf(",\"%s\":{\"threads\":%d,\"score\":%.6g,\"seconds\":", name, timing->pass.last.threads,
         score(timing));
  for (int i = 0; i < SAMPLES; i++) printf("%c%.6g", i ? ',' : '[', timing->seconds[i]);
  printf("]}");
}

static void print_json(const workload *workload, const timing *one, const timing *all) {
  const nq_provenance here = nq_provenance_here(NULL);
  printf("{\"workload\":\"%s\",\"signature\":\"%" PRIu64 "\",\"version\":\"%s\",\"cpu\":\"%s\","
         "\"kernel\":\"%s\",\"compiler\":\"%s\"",
         workload->version, one->pass.signature, nq_version(), here.cpu, one->pass.last.kernel,
         here.compiler);
  print_json_timing("one_thread", one);
  print_json_timing("all_threads", all);
  printf(",\"commit\":\"%s\"}\n", here.commit);
}

static void print_text(const workload *workload, const timing *one, const timing *all) {
  const nq_provenance here = nq_provenance_here(NULL);
  printf("workload     %s\nsignature    %" PRIu64 "\ncpu          %s\nkernel       %s\n"
         "compiler     %s\n",
         workload->version, one->pass.signature, here.cpu, one->pass.last.kernel, here.compiler);
  printf("one thread   %.1f million solutions a second\n", score(one));
  printf("all threads  %.1f million solutions a second (%d, %.2f times as fast)\n", score(all),
         all->pass.last.threads, one->seconds[SAMPLES / 2] / all->seconds[SAMPLES / 2]);
  printf("commit       %s\n", here.commit);
}

// ---- The command ----

static workload read_workload(const arguments *arguments, const char *engine) {
  if (!arguments->operand_count) {
    if (option_text(arguments, &engine_option))
      fail(EXIT_BAD_INPUT, "--engine needs N: the standard workload has its own engines");
    return standard;
  }
  workload single = {
      .parts = {{engine, (int)parse_number(*arguments->operands, "N", LEAST_N, NQ_MAX_N)}}};
  snprintf(single.version, sizeof single.version, "%s N=%d", engine ? engine : "auto",
           single.parts->n);
  return single;
}

static exit_status run(const arguments *arguments) {
  nq_options options = read_settings(arguments);
  const workload workload = read_workload(arguments, options.engine);
  const bool json = option_text(arguments, &json_option);
  catch_stop_signals();
  options.stop = stop_was_signalled;
  if (option_text(arguments, &signature_option)) {
    printf(json ? "{\"signature\":\"%" PRIu64 "\"}\n" : "%" PRIu64 "\n",
           mean_pass(&workload, options, 1).signature);
    return EXIT_DONE;
  }

  nq_options alone = options;
  alone.threads = 1;
  const timing one = time_workload(&workload, alone), all = time_workload(&workload, options);
  if (one.pass.signature != all.pass.signature)
    fail(EXIT_CHECK_FAILED, "CHECK FAILED: the work depends on the threads, so there is no score");
  (json ? print_json : print_text)(&workload, &one, &all);
  return EXIT_DONE;
}

const command bench_command = {
    .name = "bench",
    .operands = "[N]",
    .summary = "Score this machine on a fixed workload, or on one N",
    .options = (const option *const[]){&engine_option, &kernel_option, &threads_option,
                                       &signature_option, &json_option, NULL},
    .most_operands = 1,
    .run = run,
};
