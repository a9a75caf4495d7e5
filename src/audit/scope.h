// What an audit is about: which saved tasks it may draw, and which were recounted before.
#pragma once

#include "audit/ledger.h"

typedef struct {
  nq_ledger ledger;
  nq_sample_kind kind;   // of the sample that this audit draws
  nq_task_set tasks;     // the shard's saved tasks, or those that options.counted_by counted
  nq_task_set recounted; // those of them that a trusted audit has recounted
  nq_task_set sampled;   // those of the recounted that count towards this audit's sample
} nq_scope;

// It must be all zeros at first, and must not be moved. Close it whatever the status.
nq_status nq_scope_open(nq_scope *scope, nq_journal *count);
void nq_scope_close(nq_scope *scope);

// The second step, which is apart so that an audit makes its folder only once its scope is good.
nq_status nq_scope_read_audits(nq_scope *scope, nq_journal *count);

// Says that no run is from the machine options.counted_by.
nq_status nq_refuse_machine(const nq_options *options);

// As nq_audit_shards, for a whole count that has been read.
nq_status nq_count_lacking_recounts(nq_journal *count, uint64_t missing[]);
