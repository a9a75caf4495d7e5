// What an audit is about: which saved tasks it may draw, and which were recounted before.
#pragma once

#include "audit/ruling.h"

typedef struct {
  const nq_rulings *rulings;
  const char *suspect; // the one machine whose tasks to audit, or NULL
  nq_provenance here;
  int own_folder;        // among the ledger's, or -1 if the audit has none yet
  nq_sample_kind kind;   // of the sample that this audit draws
  nq_task_set tasks;     // the saved tasks that were ruled on, or those of one machine
  nq_task_set recounted; // those of them that this audit need not recount
  nq_task_set sampled;   // those of the recounted that count towards this audit's sample
} nq_scope;

// For an audit with these options. False if out of memory. Close the scope either way.
bool nq_scope_open(nq_scope *scope, const nq_rulings *rulings, const nq_options *options);
void nq_scope_close(nq_scope *scope);

// True if the entry is a count that is not dropped, and is by that machine unless it is NULL.
bool nq_is_count_by(const nq_ledger *ledger, const nq_entry *entry, const char *machine);

// Adds to `missing` how many tasks an audit would still recount in each of so many shards, for a
// sample of that size in each, or of all if it is 0. False if out of memory.
bool nq_add_lacking_recounts(const nq_scope *scope, uint32_t shards, uint64_t sample,
                             uint64_t missing[]);
