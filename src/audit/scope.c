#include "audit/scope.h"

#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

static bool is_by(const nq_ledger *ledger, const nq_entry *entry, const char *machine) {
  return *machine && strcmp(nq_machine_of(ledger, entry), machine) == 0;
}

bool nq_is_count_by(const nq_ledger *ledger, const nq_entry *entry, const char *machine) {
  return !entry->is_recount && !entry->is_dropped && (!machine || is_by(ledger, entry, machine));
}

// True if an earlier recount can stand. A recount by the suspect never can. A machine's recount of
// its own work says nothing of its hardware, so it stands only if this audit is on that same
// machine, or saves to the folder that holds the recount. That way an audit that resumes does not
// repeat its own work.
static bool need_not_be_repeated(const nq_scope *scope, const nq_entry *recount) {
  const nq_ledger *ledger = scope->rulings->ledger;
  if (scope->suspect && is_by(ledger, recount, scope->suspect)) return false;
  const char *counter =
      nq_machine_of(ledger, nq_count_of(nq_entries_of(ledger, recount->record.task)));
  return !is_by(ledger, recount, counter) || is_by(ledger, recount, scope->here.machine) ||
         ledger->files[recount->file].folder == scope->own_folder;
}

// An earlier recount counts towards this audit's sample only if it was chosen at least as fairly as
// this audit chooses, and nq_sample_kind lists the fairest kinds first. So a recount that was aimed
// at one machine does not make a random audit shorter.
static void add_task(nq_scope *scope, uint64_t task) {
  const nq_ledger *ledger = scope->rulings->ledger;
  const nq_entries entries = nq_entries_of(ledger, task);
  NQ_FOR_EACH_ENTRY(entry, entries) {
    if (nq_is_count_by(ledger, entry, scope->suspect)) nq_task_set_add(&scope->tasks, task);
  }
  if (!nq_task_set_has(&scope->tasks, task)) return;
  NQ_FOR_EACH_ENTRY(entry, entries) {
    if (!entry->is_recount || entry->is_dropped || !need_not_be_repeated(scope, entry)) continue;
    nq_task_set_add(&scope->recounted, task);
    if (nq_header_of(ledger, entry)->sample <= scope->kind) nq_task_set_add(&scope->sampled, task);
  }
}

bool nq_scope_open(nq_scope *scope, const nq_rulings *rulings, const nq_options *options) {
  const uint64_t tasks = rulings->done.tasks;
  *scope = (nq_scope){.rulings = rulings,
                      .suspect = options->counted_by,
                      .here = nq_provenance_here(options->machine),
                      .own_folder = nq_find_folder(rulings->ledger->folders, options->save),
                      .kind = rulings->missing ? NQ_SAMPLE_EARLY : NQ_SAMPLE_RANDOM};
  if (scope->suspect) scope->kind = NQ_SAMPLE_TARGETED;
  if (!nq_task_set_init(&scope->tasks, tasks) || !nq_task_set_init(&scope->recounted, tasks) ||
      !nq_task_set_init(&scope->sampled, tasks))
    return false;
  NQ_FOR_EACH_TASK(task, &rulings->done) { add_task(scope, task); }
  return true;
}

void nq_scope_close(nq_scope *scope) {
  nq_task_set_free(&scope->tasks);
  nq_task_set_free(&scope->recounted);
  nq_task_set_free(&scope->sampled);
}

// A disputed task is recounted in addition to the sample, so it goes straight into `missing`.
bool nq_add_lacking_recounts(const nq_scope *scope, uint32_t shards, uint64_t sample,
                             uint64_t missing[]) {
  struct {
    uint64_t undrawn, sampled;
  } *in_shard = calloc(shards, sizeof *in_shard);
  if (!in_shard) return false;
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    const uint32_t shard = nq_shard_of(task, shards);
    in_shard[shard].sampled += nq_task_set_has(&scope->sampled, task);
    if (nq_task_set_has(&scope->recounted, task)) continue;
    ++*(nq_task_set_has(&scope->rulings->disputed, task) ? &missing[shard]
                                                         : &in_shard[shard].undrawn);
  }
  const uint64_t size = sample ? sample : UINT64_MAX;
  for (uint32_t shard = 0; shard < shards; shard++)
    missing[shard] += NQ_MIN(in_shard[shard].undrawn, size - NQ_MIN(size, in_shard[shard].sampled));
  free(in_shard);
  return true;
}
