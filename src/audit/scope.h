// The scope of an audit: which saved tasks it may draw, and which of them were recounted before.
#pragma once

#include "audit/ruling.h"

typedef struct {
  const nq_rulings *rulings;
  const char *suspect; // the one machine whose tasks to audit, or NULL
  nq_provenance here;
  int own_folder;        // the index of options.save in the ledger's folders, or -1
  nq_sample_kind kind;   // of the sample that this audit draws
  nq_task_set tasks;     // the saved tasks of the audit's shard; only the suspect's, if any
  nq_task_set recounted; // the tasks among `tasks` whose earlier recounts need no repeat
  nq_task_set sampled;   // the tasks among `recounted` that count towards this sample
} nq_scope;

// Works out the scope of an audit with these options. False if out of memory. Close the scope
// either way.
bool nq_scope_open(nq_scope *scope, const nq_rulings *rulings, const nq_options *options);
void nq_scope_close(nq_scope *scope);

// True if the entry is a count by that machine, and is not dropped. If `machine` is NULL, any
// machine will do.
bool nq_is_count_by(const nq_ledger *ledger, const nq_entry *entry, const char *machine);

// Divides the tasks into `shards` shards, and adds to missing[i] the number of tasks that an audit
// of shard i would still recount. `sample` is the size of each shard's sample, or 0 for all its
// tasks. False if out of memory.
bool nq_add_lacking_recounts(const nq_scope *scope, uint32_t shards, uint64_t sample,
                             uint64_t missing[]);
