#include "cli/bench/score.h"

#include "cli/bench/hardware.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "cli/units.h"
#include "core/system/provenance.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

// The compiler's flags. The Makefile defines NQ_FLAGS for this file alone.
#ifndef NQ_FLAGS
#define NQ_FLAGS "unknown"
#endif

// Even on an idle machine, CPU time falls a few percent short of wall time, because threads take
// time to start and end.
static const double LEAST_CPU_SHARE = 0.9;

// ---- Figures ----

static const timing *on_all(const scorecard *card) { return &card->timing[card->timings - 1]; }

static double median(const timing *timing) { return timing->seconds[SAMPLES / 2]; }

static double score(const timing *timing) { return timing->solutions / median(timing) / 1e6; }

static double spread(const timing *timing) {
  return (timing->seconds[SAMPLES - 1] - timing->seconds[0]) / median(timing);
}

static double speedup(const scorecard *card, const timing *timing) {
  return median(card->timing) / median(timing);
}

static double efficiency(const scorecard *card, const timing *timing) {
  return speedup(card, timing) / timing->threads;
}

// The timing whose threads waited most for CPUs, or NULL if no timing waited much.
static const timing *most_starved(const scorecard *card) {
  const timing *worst = card->timing;
  for (int i = 1; i < card->timings; i++)
    if (card->timing[i].cpu_share < worst->cpu_share) worst = &card->timing[i];
  return worst->cpu_share < LEAST_CPU_SHARE ? worst : NULL;
}

void warn_if_busy(const scorecard *card) {
  const timing *starved = most_starved(card);
  if (starved)
    note("warning: CPU time was %.0f%% of wall time on %d thread%s, so the score is too low: the "
         "machine was busy, or has fewer CPUs than that",
         100 * starved->cpu_share, starved->threads, starved->threads == 1 ? "" : "s");
}

static phrase now(void) { return date_phrase(time(NULL)); }

// ---- JSON ----

static void print_json_timing(const char *name, const scorecard *card, const timing *timing) {
  json_begin_object(name);
  json_integer("threads", (uint64_t)timing->threads);
  json_number("score", score(timing));
  json_begin_array("seconds");
  for (int i = 0; i < SAMPLES; i++) json_number(NULL, timing->seconds[i]);
  json_end_array();
  json_number("spread", spread(timing));
  json_number("cpu_share", timing->cpu_share);
  json_number("efficiency", efficiency(card, timing));
  json_end_object();
}

static void print_json_hardware(void) {
  const hardware found = read_hardware("");
  json_text("cpu_id", *found.cpu_id ? found.cpu_id : "unknown");
  json_number("cores", found.cpus ? (double)found.cores : NAN);
  json_number("cpus", found.cpus ? (double)found.cpus : NAN);
  json_begin_object("caches");
  for (int i = 0; i < found.caches; i++)
    json_integer(found.cache[i].name, 1024 * (uint64_t)found.cache[i].kibibytes);
  json_end_object();
}

void print_score_json(const scorecard *card) {
  const nq_provenance here = nq_provenance_here(NULL);
  const timing *one = card->timing;
  json_begin_object(NULL);
  json_text("workload", card->workload->name);
  json_count("signature", (nq_uint128){.low = one->signature});
  json_text("version", nq_version());
  json_text("cpu", here.cpu);
  json_text("kernel", one->kernel);
  json_text("compiler", here.compiler);
  print_json_timing("one_thread", card, one);
  print_json_timing("all_threads", card, on_all(card));
  if (card->is_sweep) {
    json_begin_array("sweep");
    for (int i = 0; i < card->timings; i++) print_json_timing(NULL, card, &card->timing[i]);
    json_end_array();
  }
  json_bool("busy", most_starved(card));
  json_text("commit", here.commit);
  json_text("flags", NQ_FLAGS);
  print_json_hardware();
  json_text("date", now().text);
  json_end_object();
}

// ---- Text ----

static void print_scores(const scorecard *card) {
  const timing *one = card->timing, *all = on_all(card);
  printf("one thread   %.1f million solutions a second\n", score(one));
  printf("all threads  %.1f million solutions a second (%d, ", score(all), all->threads);
  if (all == one) {
    printf("the same run%s)\n", card->has_one_cpu ? ": only one CPU may be used" : "");
    printf("spread       %.1f%%\n", 100 * spread(one));
  } else {
    printf("%.2f times as fast)\n", speedup(card, all));
    printf("spread       %.1f%% on one thread, %.1f%% on all\n", 100 * spread(one),
           100 * spread(all));
  }
}

static void print_hardware(void) {
  const hardware found = read_hardware("");
  if (*found.cpu_id) printf("cpu id       %s\n", found.cpu_id);
  if (found.cpus) printf("cores        %d (CPUs: %d)\n", found.cores, found.cpus);
  for (int i = 0; i < found.caches; i++)
    printf("%s%s %ld KiB", i ? ", " : "caches       ", found.cache[i].name,
           found.cache[i].kibibytes);
  if (found.caches) putchar('\n');
}

static void print_sweep(const scorecard *card) {
  printf("\n%7s %12s %8s %10s %7s\n", "threads", "score", "speedup", "efficiency", "spread");
  for (const timing *timing = card->timing; timing <= on_all(card); timing++)
    printf("%7d %12.1f %8.2f %9.0f%% %6.1f%%\n", timing->threads, score(timing),
           speedup(card, timing), 100 * efficiency(card, timing), 100 * spread(timing));
}

void print_score_text(const scorecard *card) {
  const nq_provenance here = nq_provenance_here(NULL);
  printf("workload     %s\nsignature    %" PRIu64 "\ncpu          %s\nkernel       %s\n"
         "compiler     %s\n",
         card->workload->name, card->timing->signature, here.cpu, card->timing->kernel,
         here.compiler);
  print_scores(card);
  print_hardware();
  printf("flags        %s\ncommit       %s\ndate         %s\n", NQ_FLAGS, here.commit, now().text);
  if (card->is_sweep) print_sweep(card);
}
