#include "journal/journal.h"

#include "api/engines.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "core/plan.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_REPORTS = 10 }; // of one kind; then only their number is given

// ---- Headers ----

// A later format may have another checksum, so its claim is believed without one.
static bool read_header(const journal_line *line, journal_header *header) {
  const unsigned version = claimed_version(line->text);
  if (version > JOURNAL_VERSION)
    fail(EXIT_BAD_INPUT, "%s has journal format version %u, and nqueens %s reads only version %d",
         line->path, version, NQ_VERSION, JOURNAL_VERSION);
  return parse_header(line->text, header);
}

static bool seek_header(void *first, const journal_line *line) {
  journal_header header;
  if (!read_header(line, &header)) return true;
  *(journal_header *)first = header;
  return false;
}

bool journal_find_header(folders folders, journal_header *header) {
  *header = (journal_header){0};
  for_each_line(folders, seek_header, header);
  return header->board.n;
}

// With no memory allowed, an engine numbers its tasks and builds as little else as it can.
static void open_bare_plan(nq_plan *plan, const nq_board *board, const char *engine) {
  const nq_options options = {
      .size = sizeof options, .engine = engine, .threads = 1, .memory_bytes = 1};
  const nq_status status = nq_plan_for(plan, board, &options);
  if (status != NQ_OK && status != NQ_MEMORY_LIMIT) leave(report_failure(status, 0));
}

journal_header journal_new_header(const nq_board *board, const char *engine) {
  nq_plan plan;
  open_bare_plan(&plan, board, engine);
  const journal_header header = header_for(&plan);
  nq_plan_close(&plan);
  return header;
}

static bool has_same_tasks(const journal_header *a, const journal_header *b) {
  return strcmp(a->scheme, b->scheme) == 0 && a->tasks == b->tasks &&
         a->denominator == b->denominator;
}

static void open_plan_of(nq_plan *plan, const journal_header *header) {
  if (nq_engine_named(header->engine)) {
    open_bare_plan(plan, &header->board, header->engine);
    const journal_header ours = header_for(plan);
    if (has_same_tasks(header, &ours)) return;
  }
  fail(EXIT_BAD_INPUT,
       "the journal is from nqueens %s, and nqueens %s does not have its tasks (engine %s, scheme "
       "%s, %" PRIu64 " tasks)",
       header->program, NQ_VERSION, header->engine, header->scheme, header->tasks);
}

static void refuse_another_count(const journal_header *wanted, const journal_header *found,
                                 const char *path) {
  const int n = wanted->board.n;
  if (found->board.n != n)
    fail(EXIT_BAD_INPUT, "%s is a journal of another board: N=%d, not N=%d", path, found->board.n,
         n);
  if (memcmp(found->board.allowed, wanted->board.allowed, (size_t)n * sizeof(uint32_t)) != 0)
    fail(EXIT_BAD_INPUT, "%s is a journal of another board: its queens or blocks differ", path);
  if (strcmp(found->engine, wanted->engine) != 0)
    fail(EXIT_BAD_INPUT, "%s is a journal of the %s engine, not of %s", path, found->engine,
         wanted->engine);
  if (!has_same_tasks(found, wanted))
    fail(EXIT_BAD_INPUT, "%s numbers its tasks by another scheme: %s, not %s", path, found->scheme,
         wanted->scheme);
}

// ---- The first reading ----

typedef struct {
  journal *journal;
  uint32_t seed;
  nq_kernel kernel; // that the last header named
} reading;

static bool read_record(const journal *journal, uint32_t seed, const journal_line *line,
                        journal_record *record) {
  return parse_record(line->text, seed, record) && record->task < journal->plan.scheme.tasks;
}

static void add_record(journal *journal, const journal_record *record, nq_kernel kernel) {
  const double seconds = (double)record->microseconds / 1e6;
  journal->seconds_spent += seconds;
  journal->records_by_kernel[kernel]++;
  if (task_set_add(&journal->done, record->task)) {
    journal->numerator += record->numerator;
    journal->seconds += seconds;
  } else {
    task_set_add(&journal->repeated, record->task);
  }
}

static bool add_line(void *context, const journal_line *line) {
  reading *reading = context;
  journal *journal = reading->journal;
  if (stop_was_signalled(NULL)) leave(report_failure(NQ_STOPPED, 0));
  journal_record record;
  journal_header header;
  if (read_record(journal, reading->seed, line, &record)) {
    if (shard_holds(journal->shard, record.task)) add_record(journal, &record, reading->kernel);
  } else if (read_header(line, &header)) {
    refuse_another_count(&journal->header, &header, line->path);
    if (nq_kernel_find(header.kernel, &reading->kernel) == NQ_UNKNOWN_KERNEL)
      reading->kernel = NQ_PORTABLE;
  } else if (++journal->damaged_lines <= MOST_REPORTS) {
    note("%s:%" PRIu64 ": ignoring a torn or corrupt line", line->path, line->number);
  }
  return true;
}

void journal_read(journal *saved, folders folders, const journal_header *header, shard shard) {
  *saved = (journal){.folders = folders, .shard = shard, .header = *header};
  open_plan_of(&saved->plan, header);
  saved->done = task_set_new(header->tasks);
  saved->repeated = task_set_new(header->tasks);
  for_each_line(folders, add_line, &(reading){.journal = saved, .seed = header_seed(header)});
  if (saved->damaged_lines > MOST_REPORTS)
    note("ignoring %" PRIu64 " torn or corrupt lines in all", saved->damaged_lines);
}

void journal_close(journal *journal) {
  nq_plan_close(&journal->plan);
  task_set_free(&journal->done);
  task_set_free(&journal->repeated);
}

uint64_t journal_missing(const journal *journal) {
  uint64_t tasks = 0;
  for (uint64_t task = 0; task < journal->plan.scheme.tasks; task++)
    tasks += shard_holds(journal->shard, task);
  return tasks - journal->done.members;
}

// ---- Later readings ----

typedef struct {
  const journal *journal;
  uint32_t seed;
  record_visitor *visit;
  void *context;
} rereading;

static bool revisit_line(void *context, const journal_line *line) {
  const rereading *rereading = context;
  journal_record record;
  if (read_record(rereading->journal, rereading->seed, line, &record))
    rereading->visit(rereading->context, &record, line);
  return true;
}

void journal_revisit(const journal *journal, record_visitor *visit, void *context) {
  for_each_line(journal->folders, revisit_line,
                &(rereading){journal, header_seed(&journal->header), visit, context});
}

typedef struct {
  task_counts first;
  task_set conflicts;
} comparison;

static void compare_repeat(void *context, const journal_record *record, const journal_line *line) {
  comparison *comparison = context;
  nq_u128 *first = task_count(&comparison->first, record->task);
  if (!first) return;
  if (*first == NO_COUNT) *first = record->numerator;
  if (*first != record->numerator && task_set_add(&comparison->conflicts, record->task) &&
      comparison->conflicts.members <= MOST_REPORTS)
    note("CONFLICT: %s:%" PRIu64 ": task %" PRIu64 " is saved as %s here, and as %s elsewhere",
         line->path, line->number, record->task, NQ_DECIMAL(record->numerator), NQ_DECIMAL(*first));
}

// A second reading costs less than room for every task's count during the first.
task_set journal_conflicts(const journal *journal) {
  comparison comparison = {task_counts_new(&journal->repeated),
                           task_set_new(journal->plan.scheme.tasks)};
  if (journal->repeated.members) journal_revisit(journal, compare_repeat, &comparison);
  task_counts_free(&comparison.first);
  if (comparison.conflicts.members > MOST_REPORTS)
    note("CONFLICT: %" PRIu64 " tasks in all have two counts", comparison.conflicts.members);
  return comparison.conflicts;
}
