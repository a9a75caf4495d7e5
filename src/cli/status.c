// nqueens status
#include "cli/journal_input.h"
#include "cli/settings.h"
#include "cli/units.h"
#include "core/board.h"
#include "journal/sample.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static const option shards_option = {"shards", "K", "list the unfinished shards of K"};

typedef struct {
  double fraction;     // of the work
  double seconds_left; // on one core; negative if there is nothing to go by
  task_set unfinished; // of shards, not tasks
} outlook;

static outlook look_ahead(const journal *journal, uint32_t shards) {
  const nq_plan *plan = &journal->plan;
  const double done = share_of(plan, &journal->done);
  outlook outlook = {.fraction = done,
                     .seconds_left = done > 0 ? journal->seconds * (1 - done) / done : -1,
                     .unfinished = task_set_new(shards)};
  for (uint64_t task = 0; shards && task < plan->scheme.tasks; task++)
    if (!task_set_has(&journal->done, task))
      task_set_add(&outlook.unfinished, shard_of(task, shards));
  return outlook;
}

// With commas between, and runs as "4-7" if `as_ranges`.
static void print_members(const task_set *set, bool as_ranges) {
  const char *separator = "";
  for (uint64_t member = 0; member < set->tasks; member++) {
    if (!task_set_has(set, member)) continue;
    const uint64_t first = member;
    while (as_ranges && member + 1 < set->tasks && task_set_has(set, member + 1)) member++;
    printf("%s%" PRIu64, separator, first);
    if (member > first) printf("-%" PRIu64, member);
    separator = ",";
  }
}

static void print_json(const journal *journal, const outlook *outlook) {
  const nq_plan *plan = &journal->plan;
  char left[64] = "null";
  if (outlook->seconds_left >= 0) snprintf(left, sizeof left, "%.6f", outlook->seconds_left);
  printf("{\"n\":%d,\"engine\":\"%s\",\"scheme\":\"%s\",\"tasks\":%" PRIu64
         ",\"tasks_done\":%" PRIu64 ",\"fraction\":%.9f,\"core_seconds_spent\":%.6f,"
         "\"core_seconds_left\":%s,\"damaged_lines\":%" PRIu64,
         plan->scheme.board.n, plan->engine->name, plan->scheme.name, plan->scheme.tasks,
         journal->done.members, outlook->fraction, journal->seconds_spent, left,
         journal->damaged_lines);
  if (outlook->unfinished.tasks) {
    fputs(",\"unfinished_shards\":[", stdout);
    print_members(&outlook->unfinished, false);
    putchar(']');
  }
  puts("}");
}

static void print_time(const char *label, double seconds) {
  if (seconds < 0)
    printf("%-11s unknown\n", label);
  else
    printf("%-11s %.2f core-hours (%s on one core)\n", label, seconds / 3600,
           duration_phrase(seconds).text);
}

static void print_text(const journal *journal, const outlook *outlook) {
  const nq_plan *plan = &journal->plan;
  printf("count       N=%d%s, engine %s, scheme %s\n", plan->scheme.board.n,
         nq_board_is_empty(&plan->scheme.board) ? "" : " with queens or blocks", plan->engine->name,
         plan->scheme.name);
  printf("done        %s of the work, %" PRIu64 " of %" PRIu64 " tasks\n",
         share_phrase(outlook->fraction).text, journal->done.members, plan->scheme.tasks);
  print_time("spent", journal->seconds_spent);
  print_time("left", outlook->seconds_left);
  const task_set *unfinished = &outlook->unfinished;
  if (!unfinished->tasks) return;
  printf("unfinished  %" PRIu64 " of %" PRIu64 " shards%s", unfinished->members, unfinished->tasks,
         unfinished->members ? ": " : "");
  print_members(unfinished, true);
  putchar('\n');
}

static exit_status run(const arguments *arguments) {
  const uint32_t shards = (uint32_t)option_number(arguments, &shards_option, 1, MOST_SHARDS, 0);
  journal journal;
  read_journal(&journal, arguments);
  const exit_status status = has_conflicts(&journal) ? EXIT_CHECK_FAILED : EXIT_DONE;
  outlook outlook = look_ahead(&journal, shards);
  (option_text(arguments, &json_option) ? print_json : print_text)(&journal, &outlook);
  task_set_free(&outlook.unfinished);
  journal_close(&journal);
  return status;
}

const command status_command = {
    .name = "status",
    .operands = "DIR...",
    .summary = "Say how far a saved count has come",
    .options = (const option *const[]){&shards_option, &json_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
