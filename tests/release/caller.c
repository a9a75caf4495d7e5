// A program written for release 1.2.0, or with BEFORE_1_2 for 1.1.0. It calls every function that
// the release had, and prints each field, or just its soundness if it depends on timing or tuning.
// Guard words after its structs show a library that reads or writes past them.
#include <inttypes.h>
#include <nqueens.h>
#include <stdio.h>

#define GUARDED(type, initial)                                                                     \
  struct {                                                                                         \
    type it;                                                                                       \
    uint64_t guard[4];                                                                             \
  } own = {initial, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}
#define INTACT (own.it.size == sizeof own.it && own.guard[0] == UINT64_MAX)

#define DECIMAL(value) nq_decimal(value, (char[NQ_DECIMAL_SIZE]){0})

static const char *const folders[] = {"count", "audit"};

static const char *or_none(const char *text) { return text ? text : "none"; }

static int is_fraction(double value) { return value >= 0 && value <= 1.000001; }

static nq_board empty_board(int n) {
  nq_board board;
  nq_board_init(&board, n);
  return board;
}

static nq_options usual_options(void) {
  nq_options options = NQ_OPTIONS_INIT;
  options.threads = 2;
  options.memory_bytes = 1 << 30;
  return options;
}

// ---- Counting ----

static void print_result(nq_status status, const nq_result *result) {
  printf("%d: %s, check %d\n", status, DECIMAL(result->count), result->check);
  if (status != NQ_OK) return;
  printf("  %s, %s, %s, N=%d, all %s, turns %" PRIu64 " %" PRIu64 ", known %s (%s)\n",
         result->engine, result->scheme, or_none(result->kernel), result->board.n,
         DECIMAL(result->all), result->half_turn, result->quarter_turn, DECIMAL(result->known),
         or_none(result->source));
}

static void count(nq_board board, nq_options given) {
  const struct {
    nq_options it;
    uint64_t guard[4];
  } options = {given, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
  GUARDED(nq_result, NQ_RESULT_INIT);
  const nq_status status = nq_count(&board, &options.it, &own.it);
  print_result(status, &own.it);
  printf("  intact %d\n", INTACT);
  if (status == NQ_OK)
    printf("  %d threads, timed %d, within the cap %d\n", own.it.threads, own.it.seconds > 0,
           own.it.memory_bytes <= given.memory_bytes);
}

static void count_reports(const nq_progress *progress, void *reports) {
  *(int *)reports += progress->size >= sizeof *progress && is_fraction(progress->fraction) &&
                     progress->seconds >= 0 && progress->tasks_done < progress->tasks;
}

static int stop_after_a_report(void *reports) { return *(int *)reports > 0; }

static void count_boards(void) {
  nq_options options = usual_options();
  count(empty_board(14), options);

  nq_board board = empty_board(8);
  printf("%d\n", nq_board_place(&board, 0, 3));
  printf("%d\n", nq_board_block(&board, 1, 1));
  static const char *const names[][3] = {
      {"split", "portable", "split-1"}, {"vector", "auto"}, {"naive"}, {"warp"}, {NULL, "mmx"},
      {"naive", NULL, "split-2"}};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    nq_options named = options;
    named.engine = names[i][0];
    named.kernel = names[i][1];
    named.scheme = names[i][2];
    count(board, named);
  }
  options.unique = 1;
  count(empty_board(12), options);
  count(board, options);

  options = usual_options();
  options.threads = -1;
  count(board, options);
  options.threads = 1;
  options.progress = count_reports;
  options.stop = stop_after_a_report;
  options.context = &(int){0};
  count(empty_board(24), options);
  options.memory_bytes = 1;
  count(empty_board(24), options);
}

static int print_each(size_t index, nq_status status, const nq_result *result, void *last) {
  print_result(status, result);
  return index == *(size_t *)last;
}

static void count_each(void) {
  const nq_board boards[] = {empty_board(3), empty_board(8), empty_board(10), {33, {0}}};
  printf("each %d\n", nq_count_each(boards, 4, NULL, print_each, &(size_t){1}));
  printf("each %d\n", nq_count_each(boards, 4, NULL, print_each, &(size_t){9}));
}

static void count_table(int row) {
  const nq_board board = empty_board(7);
  const nq_options options = usual_options();
  GUARDED(nq_table, NQ_TABLE_INIT);
  const nq_status status = nq_count_table(&board, row, &options, &own.it);
  const nq_table *table = &own.it;
  printf("table %d: %s, check %d (%s), %d squares, intact %d\n", status, DECIMAL(table->total),
         table->check, or_none(table->source), table->squares_counted, INTACT);
  if (status != NQ_OK) return;
  printf("  %d threads, timed %d, within the cap %d\n ", table->threads, table->seconds > 0,
         table->memory_bytes <= options.memory_bytes);
  for (int i = 0; i < 49; i++) printf(" %s", DECIMAL(table->through[i / 7][i % 7]));
  putchar('\n');
}

static void estimate(void) {
  const nq_board board = empty_board(15);
  nq_options options = usual_options();
  options.seconds = 0.1;
  GUARDED(nq_estimate, NQ_ESTIMATE_INIT);
  const nq_status status = nq_estimate_count(&board, &options, &own.it);
  const nq_estimate *it = &own.it;
  printf("estimate %d: %s, %s, %s, %d threads, %" PRIu64 " tasks, sound %d, intact %d\n", status,
         it->engine, it->scheme, it->kernel, it->threads, it->tasks,
         it->memory_bytes && it->samples && it->core_seconds > 0 && it->wall_seconds > 0 &&
             it->doubt >= 1,
         INTACT);
}

static int print_solution(const int *columns, void *left) {
  printf("%d %d %d\n", columns[0], columns[1], columns[7]);
  return --*(int *)left == 0;
}

static void list(void) {
  const nq_board board = empty_board(8);
  nq_options options = NQ_OPTIONS_INIT;
  options.threads = -1; // a listing has no use for it
  printf("list %d\n", nq_list(&board, &options, print_solution, &(int){3}));
  options.unique = 1;
  printf("list %d\n", nq_list(&board, &options, print_solution, &(int){100}));
}

// ---- Saved counts ----

static void hear_cause(nq_status status, const char *text, void *heard) {
  if (status != NQ_OK && *text) *(nq_status *)heard = status;
}

static int add_task(uint64_t task, nq_uint128 numerator, void *digest) {
  *(uint64_t *)digest = 31 * *(uint64_t *)digest + task + numerator.low;
  return 0;
}

static void summarize(void) {
  nq_options options = NQ_OPTIONS_INIT;
  options.shards = 2;
  GUARDED(nq_summary, NQ_SUMMARY_INIT);
  uint64_t missing[2] = {0}, digest = 0;
  const nq_status status = nq_summarize(folders, 1, &options, &own.it, missing);
  const nq_summary *it = &own.it;
  printf("summary %d: N=%d, %s, %s, %" PRIu64 " of %" PRIu64 ", damaged %" PRIu64
         ", missing %" PRIu64 " %" PRIu64 ", sound %d, intact %d\n",
         status, it->board.n, it->engine, it->scheme, it->tasks_done, it->tasks, it->damaged_lines,
         missing[0], missing[1], is_fraction(it->fraction) && it->core_seconds_spent >= 0, INTACT);
  const nq_status listed = nq_list_tasks(folders, 1, NULL, add_task, &digest);
  printf("tasks %d: %" PRIu64 "\n", listed, digest);
}

static void merge(void) {
  nq_status heard = NQ_OK;
  nq_options options = NQ_OPTIONS_INIT;
  options.note = hear_cause;
  options.context = &heard;
  GUARDED(nq_result, NQ_RESULT_INIT);
  print_result(nq_merge(folders, 1, &options, &own.it), &own.it);
  printf("  cause %d, intact %d\n", heard, INTACT);
}

static void audit(uint64_t sample, const char *counted_by) {
  nq_options options = usual_options();
  options.save = folders[1];
  options.machine = "auditor";
  options.counted_by = counted_by;
  options.sample = sample;
  options.seed = &(uint64_t){7};
  GUARDED(nq_findings, NQ_FINDINGS_INIT);
  const nq_status status = nq_audit(folders, 1, &options, &own.it);
  const nq_findings *it = &own.it;
  printf("audit %d: seed %" PRIu64 ", %" PRIu64 " of %" PRIu64 ", earlier %" PRIu64
         ", differing %" PRIu64 ", conflicts %" PRIu64 ", sound %d, intact %d\n",
         status, it->seed, it->recounted, it->tasks_done, it->earlier, it->differing, it->conflicts,
         it->route && it->kernel && is_fraction(it->fraction) && it->memory_bytes, INTACT);
}

static void print_audit_shards(void) {
  nq_options options = NQ_OPTIONS_INIT;
  options.shards = 2;
  uint64_t missing[2] = {0};
  const nq_status status = nq_audit_shards(folders, 2, &options, missing);
  printf("to audit %d: %" PRIu64 " %" PRIu64 "\n", status, missing[0], missing[1]);
}

// The release defines only the names and setups of dropped machines, and no audits of auditors.
typedef enum { DROPPED, AUDITOR, COUNTER } machine_role;

static void print_machines(machine_role role, nq_machines machines) {
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *it = &machines.at[i];
    printf("  role %d: %s\n", role, it->name);
    if (role != DROPPED)
      printf("    %" PRIu64 " tasks, repeats %" PRIu64 ", differing %" PRIu64 ", sound %d\n",
             it->tasks, it->repeats, it->differing,
             is_fraction(it->fraction) && it->core_seconds >= 0 && it->first_date <= it->last_date);
    if (role == COUNTER)
      printf("    audited %" PRIu64 " %d\n", it->audited_tasks, is_fraction(it->audited_fraction));
    for (const nq_setup *setup = it->setups; setup < it->setups + it->setup_count; setup++)
      printf("    %s, %s, release %c, commit %d, compiler %d, route %d\n", setup->cpu,
             setup->kernel, *setup->program, !!*setup->commit, !!*setup->compiler, !!*setup->route);
  }
}

static void gather_evidence(void) {
  nq_evidence *it;
  printf("evidence %d\n", nq_gather_evidence(folders, 2, NULL, &it));
  if (!it) return;
  int passed = it->check_count > 0;
  for (size_t i = 0; i < it->check_count; i++)
    passed = passed && it->checks[i].passed && *it->checks[i].claim;
  printf("  N=%d, count %d %s, check %d, passed %d, colours %d %s, shard %s / %u\n",
         it->summary->board.n, it->has_count, DECIMAL(it->count), it->check, passed,
         it->has_colours, DECIMAL(it->by_colour[6]), DECIMAL(it->by_shard[15]), it->denominator);
  printf("  dropped %" PRIu64 ", conflicts %" PRIu64 ", differing %" PRIu64 ", audited %" PRIu64
         " %d\n",
         it->dropped_records, it->conflicts.count, it->differing.count, it->audited_tasks,
         is_fraction(it->audited_fraction));
  print_machines(COUNTER, it->counters);
  print_machines(AUDITOR, it->auditors);
  print_machines(DROPPED, it->dropped);
  nq_evidence_free(it);
}

static void save_audit_and_drop(void) {
  nq_options options = usual_options();
  options.save = folders[0];
  options.machine = "first";
  options.prepare = 1;
  count(empty_board(14), options);
  options.prepare = 0;
  options.shards = 2;
  options.shard = 1;
  count(empty_board(14), options);
  summarize();
  merge();

  options.shards = options.shard = 0;
  options.machine = "second";
  count(empty_board(14), options);
  merge();
  audit(3, "first");
  print_audit_shards();
  audit(UINT64_MAX, NULL);
  gather_evidence();

  uint64_t runs = 0;
  options = usual_options();
  options.counted_by = "second";
  const nq_status status = nq_drop_machine(folders, 1, &options, &runs);
  printf("drop %d: %" PRIu64 "\n", status, runs);
  summarize();
  gather_evidence();
}

static void print_names(void) {
  printf("%d %c\n", nq_board_init(&(nq_board){0}, NQ_MAX_N + 1), *nq_version());
  const char *summary;
  for (int i = 0; i < 6; i++) printf("%s\n", nq_engine_at(i, &summary));
  for (int i = 0, runs; i < 2; i++) printf("%s\n", nq_kernel_at(i, &runs));
  for (int status = NQ_OK; status <= NQ_SYSTEM_ERROR; status++)
    printf("%d", !!*nq_status_text((nq_status)status));
  putchar('\n');
}

#ifndef BEFORE_1_2
static void estimate_table(void) {
  const nq_board board = empty_board(9);
  nq_options options = usual_options();
  options.seconds = 0.1;
  GUARDED(nq_estimate, NQ_ESTIMATE_INIT);
  const nq_status status = nq_estimate_table(&board, 0, &options, &own.it);
  printf("estimate of a table %d: sound %d, intact %d\n", status,
         own.it.core_seconds > 0 && own.it.solutions > 0, INTACT);
}

static void approximate(void) {
  const nq_board board = empty_board(10);
  nq_options options = usual_options();
  options.seconds = 0.1;
  GUARDED(nq_approximation, NQ_APPROXIMATION_INIT);
  const nq_status status = nq_approximate(&board, &options, &own.it);
  printf("approximation %d: near %d, intact %d\n", status,
         own.it.solutions > 500 && own.it.solutions < 1000, INTACT);
}

static void list_machines(void) {
  nq_machines machines;
  const nq_status status = nq_list_machines(folders, 1, NULL, &machines);
  printf("machines %d\n", status);
  if (status != NQ_OK) return;
  print_machines(COUNTER, machines);
  nq_machines_free(machines);
}
#endif

int main(void) {
  print_names();
  count_boards();
  count_each();
  count_table(NQ_ALL_ROWS);
  count_table(2);
  count_table(7);
  estimate();
  list();
  save_audit_and_drop();
#ifndef BEFORE_1_2
  estimate_table();
  approximate();
  list_machines();
#endif
  return 0;
}
