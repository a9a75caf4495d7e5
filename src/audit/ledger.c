#include "audit/ledger.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- Folders ----

static nq_status stop_at_once(void *context, const nq_journal_line *line) {
  (void)context, (void)line;
  return NQ_STOPPED;
}

// NQ_STOPPED if the folder holds any line of a count.
static nq_status look_for_count(const char *path, const nq_options *options) {
  return nq_for_each_line((nq_folders){&path, 1}, NQ_JOURNAL_SUFFIX, options, stop_at_once, NULL);
}

static bool is_same_folder(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

// Fills the paths from both ends, so that the trusted ones come first.
static nq_status order_folders(nq_ledger *ledger, nq_folders *ordered) {
  const nq_folders named = ledger->count->folders;
  const char *own = ledger->is_for_audit ? ledger->count->options->save : NULL;
  bool is_own_listed = !own || access(own, F_OK) != 0;
  for (int i = 0; i < named.count && !is_own_listed; i++)
    is_own_listed = is_same_folder(own, named.paths[i]);
  if (!is_own_listed) ledger->paths[ledger->trusted_folders++] = own;

  *ordered = (nq_folders){ledger->paths, named.count + !is_own_listed};
  for (int i = 0, last = ordered->count; i < named.count; i++) {
    const char *path = named.paths[i];
    const nq_status found = look_for_count(path, ledger->count->options);
    if (found != NQ_OK && found != NQ_STOPPED) return found;
    const bool is_trusted = found == NQ_OK || (own && is_same_folder(own, path));
    ledger->paths[is_trusted ? ledger->trusted_folders++ : --last] = path;
  }
  return NQ_OK;
}

static bool is_suspect(const nq_ledger *ledger, const nq_entry *entry) {
  const char *suspect = ledger->is_for_audit ? ledger->count->options->counted_by : NULL;
  return suspect && strcmp(entry->header->provenance.machine, suspect) == 0;
}

bool nq_recount_is_trusted(const nq_ledger *ledger, const nq_entry *recount) {
  return recount->folder < ledger->trusted_folders && !is_suspect(ledger, recount);
}

// An audit by release 1.1.0 states its shards only in its file's name.
uint32_t nq_shards_of_sample(const nq_entry *recount) {
  if (recount->header->sample) return recount->header->shards;
  const char *of = strstr(strrchr(recount->line->path, '/'), "-of-");
  const unsigned long shards = of ? strtoul(of + strlen("-of-"), NULL, 10) : 0;
  return shards <= NQ_MAX_SHARDS ? (uint32_t)shards : 0;
}

// Nor does it say whether it was aimed at a machine, but in a count by one machine that is no
// matter.
nq_sample_kind nq_sample_kind_of(const nq_ledger *ledger, const nq_entry *recount) {
  const nq_journal_header *header = recount->header;
  if (!header->run || header->answers) return NQ_SAMPLE_TARGETED;
  if (header->sample) return header->sample;
  if (ledger->count->has_other_machines || !nq_shards_of_sample(recount)) return NQ_SAMPLE_TARGETED;
  return header->began < ledger->count->last_date ? NQ_SAMPLE_EARLY : NQ_SAMPLE_RANDOM;
}

// ---- Finding the records that disagree. Three readings cost less than room for every record. ----

typedef struct {
  nq_ledger *ledger;
  const nq_journal *journal; // that is being read
  nq_task_set repeated;      // tasks that may have more than one record
  nq_task_counts first;      // of their numerators
  nq_task_set contested;     // those whose records disagree
} search;

static nq_status read_both(search *search, nq_entry_visitor *visit) {
  nq_status status = nq_journal_revisit_all(search->journal = search->ledger->count, visit, search);
  if (status == NQ_OK)
    status = nq_journal_revisit_all(search->journal = &search->ledger->audits, visit, search);
  return status;
}

static nq_status add_if_dropped(void *context, const nq_entry *entry) {
  search *search = context;
  if (entry->is_dropped && nq_shard_holds(search->journal->shard, entry->record.task))
    nq_task_set_add(&search->repeated, entry->record.task);
  return NQ_OK;
}

static nq_status compare(void *context, const nq_entry *entry) {
  search *search = context;
  nq_u128 *first = nq_task_count(&search->first, entry->record.task);
  if (!first) return NQ_OK;
  if (*first == NQ_NO_COUNT) *first = entry->record.numerator;
  if (*first != entry->record.numerator) nq_task_set_add(&search->contested, entry->record.task);
  return NQ_OK;
}

static nq_status add_vote(void *context, const nq_entry *entry) {
  const uint32_t NO_RUN = UINT32_MAX; // so that a record of format 1 can be answered too
  search *search = context;
  nq_ledger *ledger = search->ledger;
  if (!nq_task_set_has(&search->contested, entry->record.task)) return NQ_OK;
  const bool is_recount = search->journal->kind == NQ_OF_AUDIT;
  const uint64_t machine = nq_machine_key(entry->header->provenance.machine);
  const nq_vote vote = {.task = entry->record.task,
                        .numerator = entry->record.numerator,
                        .machine = machine,
                        .folder = search->journal->folders.paths[entry->folder],
                        .run = entry->record.run ? entry->record.run : NO_RUN,
                        .answers = entry->header->answers,
                        .is_recount = is_recount,
                        .is_dropped = entry->is_dropped,
                        .may_vouch = is_recount && machine && !is_suspect(ledger, entry),
                        .is_trusted = is_recount && nq_recount_is_trusted(ledger, entry)};
  return nq_votes_add(&ledger->votes, vote) ? NQ_OK : NQ_OUT_OF_MEMORY;
}

static nq_status gather_votes(search *search, const nq_votes *fresh) {
  nq_ledger *ledger = search->ledger;
  const nq_journal *count = ledger->count, *audits = &ledger->audits;
  if (!nq_task_set_init(&search->repeated, count->done.tasks) ||
      !nq_task_set_init(&search->contested, count->done.tasks))
    return NQ_OUT_OF_MEMORY;
  for (size_t i = 0; i < fresh->count; i++) {
    nq_task_set_add(&search->contested, fresh->at[i].task);
    if (!nq_votes_add(&ledger->votes, fresh->at[i])) return NQ_OUT_OF_MEMORY;
  }
  nq_task_set_add_all(&search->repeated, &count->repeated);
  nq_task_set_add_all(&search->repeated, &audits->done);
  nq_status status = NQ_OK;
  if (count->dropped_records || audits->dropped_records) status = read_both(search, add_if_dropped);
  if (status == NQ_OK && search->repeated.members)
    status = nq_task_counts_init(&search->first, &search->repeated) ? read_both(search, compare)
                                                                    : NQ_OUT_OF_MEMORY;
  return status == NQ_OK && search->contested.members ? read_both(search, add_vote) : status;
}

// ---- Rulings ----

static nq_status rule_on_each(nq_ledger *ledger, uint64_t tasks) {
  ledger->rulings = calloc(tasks + 1, sizeof *ledger->rulings);
  if (!ledger->rulings) return NQ_OUT_OF_MEMORY;
  nq_votes_sort(&ledger->votes);
  const nq_vote *votes = ledger->votes.at;
  for (size_t first = 0, end = 0; first < ledger->votes.count; first = end) {
    while (end < ledger->votes.count && votes[end].task == votes[first].task) end++;
    const nq_ruling ruling = nq_rule_on(votes + first, end - first);
    ledger->rulings[ledger->ruling_count++] = ruling;
    ledger->disputed += ruling.standing == NQ_DISPUTED;
    ledger->settled += ruling.standing == NQ_SETTLED;
  }
  return NQ_OK;
}

nq_status nq_ledger_rule(nq_ledger *ledger, const nq_votes *fresh) {
  free(ledger->rulings);
  ledger->rulings = NULL;
  ledger->votes.count = ledger->ruling_count = ledger->disputed = ledger->settled = 0;
  search search = {.ledger = ledger};
  nq_status status = gather_votes(&search, fresh);
  if (status == NQ_OK) status = rule_on_each(ledger, search.contested.members);
  nq_task_counts_free(&search.first);
  nq_task_set_free(&search.repeated);
  nq_task_set_free(&search.contested);
  return status;
}

static int by_task(const void *key, const void *ruling) {
  const uint64_t task = *(const uint64_t *)key, other = ((const nq_ruling *)ruling)->task;
  return (task > other) - (task < other);
}

const nq_ruling *nq_ruling_on(const nq_ledger *ledger, uint64_t task) {
  if (!ledger->ruling_count) return NULL;
  return bsearch(&task, ledger->rulings, ledger->ruling_count, sizeof(nq_ruling), by_task);
}

bool nq_record_stands(const nq_ledger *ledger, const nq_journal_record *record) {
  const nq_ruling *ruling = nq_ruling_on(ledger, record->task);
  return !ruling || ruling->numerator == record->numerator;
}

nq_status nq_ledger_open(nq_ledger *ledger, nq_journal *count, bool is_for_audit) {
  ledger->count = count;
  ledger->is_for_audit = is_for_audit;
  ledger->paths = calloc((size_t)count->folders.count + 1, sizeof *ledger->paths);
  if (!ledger->paths) return NQ_OUT_OF_MEMORY;
  nq_folders folders;
  nq_status status = order_folders(ledger, &folders);
  if (status == NQ_OK)
    status = nq_journal_read(&ledger->audits, NQ_OF_AUDIT, folders, count->plan, count->shard,
                             count->options);
  return status == NQ_OK ? nq_ledger_rule(ledger, &(nq_votes){0}) : status;
}

void nq_ledger_close(nq_ledger *ledger) {
  nq_journal_close(&ledger->audits);
  free(ledger->paths);
  free(ledger->votes.at);
  free(ledger->rulings);
}
