// nq_gather_evidence: all that the folders of a count and of its audits show.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/comparison.h"
#include "audit/draw.h"
#include "audit/roster.h"
#include "core/board.h"
#include "core/note.h"
#include "core/total.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  nq_evidence *evidence;
  nq_summary *summary;
  const char **paths; // of the folders, sorted
  nq_saved saved;
  nq_journal audits;
  nq_comparison comparison;
  double all_work;
  nq_task_set credited, audit_credited; // tasks whose first record has been met
  nq_roster counters, auditors, dropped;
  nq_u128 by_shard[NQ_SUBTOTAL_SHARDS];
  nq_u128 twice_by_colour[NQ_MAX_N + 1]; // doubled, since two colours may share an odd numerator
} gathering;

// ---- Records ----

static void add_date(nq_machine *machine, const nq_entry *entry) {
  const int64_t LONGEST_RUN = INT32_MAX, began = entry->header->began;
  if (!entry->header->run) return;
  const int64_t ended = began + (int64_t)NQ_MIN(entry->record.ended, (uint64_t)LONGEST_RUN);
  if (!machine->first_date || began < machine->first_date) machine->first_date = began;
  machine->last_date = NQ_MAX(machine->last_date, ended);
}

// A task goes to the machine of its first record, so that the machines' shares add up. Returns
// whether this is that record.
static bool credit(const gathering *gathering, nq_machine *machine, const nq_entry *entry,
                   nq_task_set *credited) {
  const uint64_t task = entry->record.task;
  add_date(machine, entry);
  machine->core_seconds += (double)entry->record.microseconds / 1e6;
  if (!nq_task_set_add(credited, task)) {
    machine->repeats++;
    return false;
  }
  const double cost = nq_cost_of_task(&gathering->saved.plan.costs, task);
  const double share = cost > 0 ? cost / gathering->all_work : 0;
  machine->tasks++;
  machine->fraction += share;
  if (nq_task_set_has(&gathering->comparison.recounted, task)) {
    machine->audited_tasks++;
    machine->audited_fraction += share;
  }
  return true;
}

static void add_to_subtotals(gathering *gathering, const nq_journal_record *record) {
  const nq_scheme *scheme = &gathering->saved.plan.scheme;
  gathering->by_shard[nq_shard_of(record->task, NQ_SUBTOTAL_SHARDS)] += record->numerator;
  if (!gathering->saved.kind->first_colour_queens || !record->numerator) return;
  const int n = scheme->board.n;
  bool shared = false;
  const int first = gathering->saved.kind->first_colour_queens(scheme, record->task, &shared);
  assert(first >= 0 && first <= n);
  // a1 is the bottom left square, which has the top left's colour only if n is odd.
  const int queens = n % 2 ? first : n - first;
  gathering->twice_by_colour[queens] += record->numerator;
  gathering->twice_by_colour[shared ? n - queens : queens] += record->numerator;
}

// Records that a running count has added since the first reading are left for the next report.
static nq_status add_count(void *context, const nq_entry *entry) {
  gathering *gathering = context;
  if (!nq_task_set_has(&gathering->saved.journal.done, entry->record.task)) return NQ_OK;
  nq_machine *machine = nq_roster_find(&gathering->counters, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  machine->differing += nq_comparison_contradict(&gathering->comparison, &entry->record);
  if (credit(gathering, machine, entry, &gathering->credited))
    add_to_subtotals(gathering, &entry->record);
  return NQ_OK;
}

static nq_status add_recount(void *context, const nq_entry *entry) {
  gathering *gathering = context;
  const nq_comparison *comparison = &gathering->comparison;
  if (!nq_task_set_has(&comparison->recounted, entry->record.task)) return NQ_OK;
  nq_machine *machine = nq_roster_find(&gathering->auditors, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  machine->differing += nq_recount_differs(comparison, entry->record.task, entry->record.numerator);
  credit(gathering, machine, entry, &gathering->audit_credited);
  return NQ_OK;
}

static nq_status add_drops(gathering *gathering) {
  const nq_drops *drops = &gathering->saved.journal.drops;
  for (size_t i = 0; i < drops->count; i++)
    if (!nq_roster_find(&gathering->dropped, &drops->runs[i])) return NQ_OUT_OF_MEMORY;
  return NQ_OK;
}

static nq_status read_all(gathering *gathering, nq_folders folders, const nq_options *options) {
  nq_journal *journal = &gathering->saved.journal, *audits = &gathering->audits;
  const nq_plan *plan = &gathering->saved.plan;
  nq_status status = nq_saved_open(&gathering->saved, folders, NQ_WHOLE_COUNT, options);
  if (status == NQ_OK) status = nq_journal_find_conflicts(journal);
  if (status != NQ_OK && status != NQ_CHECK_FAILED) return status;
  if (!nq_task_set_init(&gathering->credited, plan->scheme.tasks) ||
      !nq_task_set_init(&gathering->audit_credited, plan->scheme.tasks))
    return NQ_OUT_OF_MEMORY;
  gathering->all_work = nq_total_cost(&plan->costs);
  status = nq_journal_read(audits, NQ_OF_AUDIT, folders, plan, NQ_WHOLE_COUNT, options);
  if (status == NQ_OK) status = nq_comparison_open(&gathering->comparison, journal, &audits->done);
  if (status == NQ_OK) status = nq_comparison_add_saved(&gathering->comparison, audits);
  if (status == NQ_OK) status = nq_journal_revisit(journal, add_count, gathering);
  if (status == NQ_OK) status = nq_journal_revisit(audits, add_recount, gathering);
  return status == NQ_OK ? add_drops(gathering) : status;
}

// ---- Checks ----

__attribute__((format(printf, 3, 4))) static void add_check(nq_evidence *evidence, bool passed,
                                                            const char *format, ...) {
  assert(evidence->check_count < NQ_LENGTH(evidence->checks));
  nq_verdict *check = &evidence->checks[evidence->check_count++];
  check->passed = passed;
  va_list values;
  va_start(values, format);
  vsnprintf(check->claim, sizeof check->claim, format, values);
  va_end(values);
}

static void check_colours(gathering *gathering) {
  nq_evidence *evidence = gathering->evidence;
  const unsigned divisor = 2 * gathering->saved.plan.scheme.denominator;
  bool whole = true;
  for (int queens = 0; queens <= NQ_MAX_N; queens++) {
    whole &= gathering->twice_by_colour[queens] % divisor == 0;
    evidence->by_colour[queens] = nq_to_words(gathering->twice_by_colour[queens] / divisor);
  }
  evidence->has_colours = whole;
  add_check(evidence, whole, "each subtotal by colour is a whole number");
  if (!whole)
    nq_note(gathering->saved.journal.options, NQ_CHECK_FAILED,
            "CHECK FAILED: a subtotal by colour is not a whole number");
}

static void check_total(gathering *gathering) {
  nq_evidence *evidence = gathering->evidence;
  const nq_journal *journal = &gathering->saved.journal;
  const nq_scheme *scheme = &journal->plan->scheme;
  nq_result result = NQ_RESULT_INIT;
  const bool passed =
      nq_check_total(scheme, journal->numerator, journal->options, &result) == NQ_OK;
  const bool divides = journal->numerator % scheme->denominator == 0;
  if (scheme->denominator > 1)
    add_check(evidence, divides, "the numerators add up to a multiple of %u", scheme->denominator);
  if (result.source)
    add_check(evidence, passed, "the total is the known value (%s)", result.source);
  else if (divides && nq_board_is_empty(&scheme->board))
    add_check(evidence, passed,
              "modulo 8, the total fits the published numbers of symmetric solutions");
  evidence->has_count = passed || result.check == NQ_CHECK_MISMATCH;
  evidence->count = result.count;
  evidence->check = result.check;
  if (gathering->saved.kind->first_colour_queens) check_colours(gathering);
  for (int shard = 0; shard < NQ_SUBTOTAL_SHARDS; shard++)
    evidence->by_shard[shard] = nq_to_words(gathering->by_shard[shard]);
}

static nq_task_sample first_members(const nq_task_set *set) {
  nq_task_sample sample = {.count = set->members};
  size_t listed = 0;
  NQ_FOR_EACH_TASK(task, set) {
    if (listed == NQ_LENGTH(sample.first)) break;
    sample.first[listed++] = task;
  }
  return sample;
}

static nq_status conclude(gathering *gathering) {
  nq_evidence *evidence = gathering->evidence;
  const nq_journal *journal = &gathering->saved.journal;
  const nq_comparison *comparison = &gathering->comparison;
  *gathering->summary = nq_summary_of(journal);
  gathering->summary->damaged_lines += gathering->audits.damaged_lines;
  evidence->denominator = journal->plan->scheme.denominator;
  evidence->dropped_records = journal->dropped_records + gathering->audits.dropped_records;
  evidence->conflicts = first_members(&journal->conflicts);
  evidence->differing = first_members(&comparison->differing);
  evidence->audited_tasks = comparison->recounted.members;
  evidence->audited_fraction = nq_share_of(&journal->plan->costs, &comparison->recounted);

  add_check(evidence, !journal->conflicts.members, "no task is saved with two different counts");
  if (journal->done.members == journal->done.tasks && !journal->conflicts.members)
    check_total(gathering);
  if (comparison->recounted.members)
    add_check(evidence, nq_comparison_note(comparison) == NQ_OK,
              "every recount agrees with what is saved");
  for (size_t i = 0; i < evidence->check_count; i++)
    if (!evidence->checks[i].passed) return NQ_CHECK_FAILED;
  return NQ_OK;
}

// Added up in the files' order, a share may miss the whole by a rounding error.
static nq_machines finish_roster(nq_roster *roster, uint64_t tasks) {
  const nq_machines machines = nq_roster_finish(roster);
  for (size_t i = 0; i < machines.count; i++) {
    nq_machine *machine = &machines.at[i];
    if (machine->tasks == tasks || machine->fraction > 1) machine->fraction = 1;
    if (machine->audited_tasks == machine->tasks) machine->audited_fraction = machine->fraction;
  }
  return machines;
}

static int by_name(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A task is credited to its first record, and the order of the arguments must not decide that.
static nq_status read_in_order(gathering *gathering, nq_folders folders,
                               const nq_options *options) {
  const nq_status status = nq_check_folders(folders, options);
  if (status != NQ_OK) return status;
  const size_t count = (size_t)folders.count;
  const char **paths = gathering->paths = calloc(count, sizeof *paths);
  if (!paths) return NQ_OUT_OF_MEMORY;
  qsort(memcpy(paths, folders.paths, count * sizeof *paths), count, sizeof *paths, by_name);
  return read_all(gathering, (nq_folders){paths, folders.count}, options);
}

nq_status nq_gather_evidence(const char *const *folders, int folder_count,
                             const nq_options *options, nq_evidence **evidence) {
  if (!evidence) return NQ_BAD_ARGUMENT;
  *evidence = NULL;
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  // The summary lies apart from the other fields, so that both can grow.
  struct {
    nq_evidence evidence;
    nq_summary summary;
  } *both = calloc(1, sizeof *both);
  if (!both) return NQ_OUT_OF_MEMORY;
  nq_evidence *found = &both->evidence;
  found->summary = &both->summary;

  gathering gathering = {.evidence = found, .summary = &both->summary};
  status = read_in_order(&gathering, (nq_folders){folders, folder_count}, &imported);
  const uint64_t tasks = gathering.saved.plan.scheme.tasks;
  found->counters = finish_roster(&gathering.counters, tasks);
  found->auditors = finish_roster(&gathering.auditors, tasks);
  found->dropped = nq_roster_finish(&gathering.dropped);
  if (status == NQ_OK) {
    status = conclude(&gathering);
    *evidence = found;
  } else {
    nq_evidence_free(found);
  }
  nq_task_set_free(&gathering.credited);
  nq_task_set_free(&gathering.audit_credited);
  nq_comparison_close(&gathering.comparison);
  nq_journal_close(&gathering.audits);
  nq_saved_close(&gathering.saved);
  free(gathering.paths);
  return status;
}

void nq_evidence_free(nq_evidence *evidence) {
  if (!evidence) return;
  nq_machines_free(evidence->counters);
  nq_machines_free(evidence->auditors);
  nq_machines_free(evidence->dropped);
  free(evidence);
}
