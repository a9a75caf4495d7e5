#include "api/scope.h"

#include "core/note.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  nq_scope *scope;
  bool found; // in any shard
} machine_search;

static nq_status add_if_machines(void *context, const nq_entry *entry) {
  machine_search *search = context;
  nq_journal *journal = &search->scope->saved.journal;
  if (!entry->header->run ||
      strcmp(entry->header->provenance.machine, journal->options->counted_by) != 0)
    return NQ_OK;
  search->found = true;
  nq_kernel kernel = NQ_PORTABLE;
  if (nq_kernel_find(entry->header->kernel, &kernel) != NQ_UNKNOWN_KERNEL)
    journal->records_by_kernel[kernel]++;
  if (nq_task_set_has(&journal->done, entry->record.task))
    nq_task_set_add(&search->scope->by_machine, entry->record.task);
  return NQ_OK;
}

// The kernels are tallied anew, so that the audit avoids those of that machine.
static nq_status keep_to_machine(nq_scope *scope) {
  nq_journal *journal = &scope->saved.journal;
  memset(journal->records_by_kernel, 0, sizeof journal->records_by_kernel);
  if (!nq_task_set_init(&scope->by_machine, journal->done.tasks)) return NQ_OUT_OF_MEMORY;
  scope->tasks = &scope->by_machine;
  machine_search search = {.scope = scope};
  const nq_status status = nq_journal_revisit(journal, add_if_machines, &search);
  return status != NQ_OK || search.found ? status : nq_refuse_machine(journal->options);
}

// A folder that holds the count is what the audit distrusts, so recounts that lie in it are not
// believed, unless the audit saves there itself.
static nq_status read_earlier(nq_scope *scope) {
  const nq_journal *journal = &scope->saved.journal;
  const nq_options *options = journal->options;
  const char **paths = scope->audit_folders =
      calloc((size_t)journal->folders.count + 1, sizeof *paths);
  if (!paths) return NQ_OUT_OF_MEMORY;
  int count = 0;
  for (int i = 0; i < journal->folders.count; i++) {
    const char *path = journal->folders.paths[i];
    nq_journal_header header;
    const nq_status status = nq_journal_find_header((nq_folders){&path, 1}, options, &header);
    if (status == NQ_OK) continue;
    if (status != NQ_INCOMPLETE) return status;
    paths[count++] = path;
  }
  if (options->save && access(options->save, F_OK) == 0) paths[count++] = options->save;
  return nq_journal_read(&scope->earlier, NQ_OF_AUDIT, (nq_folders){paths, count}, journal->plan,
                         journal->shard, options);
}

nq_status nq_scope_open(nq_scope *scope, nq_folders folders, nq_shard shard,
                        const nq_options *options) {
  if (options->save && !*options->save)
    return nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to save to");
  nq_journal *journal = &scope->saved.journal;
  scope->tasks = &journal->done;
  nq_status status = nq_saved_open(&scope->saved, folders, shard, options);
  if (status == NQ_OK && !journal->done.members && nq_journal_missing(journal))
    return nq_note(options, NQ_INCOMPLETE, "no task is saved yet, so there is nothing to audit");
  if (status == NQ_OK && options->counted_by) status = keep_to_machine(scope);
  return status == NQ_OK ? read_earlier(scope) : status;
}

void nq_scope_close(nq_scope *scope) {
  nq_journal_close(&scope->earlier);
  free(scope->audit_folders);
  nq_task_set_free(&scope->by_machine);
  nq_saved_close(&scope->saved);
}
