// A saved count, its audits and its drops, read together: which records disagree, and what stands.
#pragma once

#include "audit/votes.h"

typedef struct {
  nq_journal *count;
  bool is_for_audit;

  nq_journal audits;   // its folders begin with the trusted ones
  int trusted_folders; // those that hold no count, and an audit's own
  const char **paths;

  nq_votes votes;
  nq_ruling *rulings; // on each task whose records disagree, in the order of the tasks
  size_t ruling_count, disputed, settled;
} nq_ledger;

// Reads the audits in the count's folders. One for an audit also trusts the folder options.save,
// and suspects the machine options.counted_by. It must be all zeros at first, and must not be
// moved. Close it whatever the status.
nq_status nq_ledger_open(nq_ledger *ledger, nq_journal *count, bool is_for_audit);
void nq_ledger_close(nq_ledger *ledger);

// Reads the files again, and rules afresh with these votes added.
nq_status nq_ledger_rule(nq_ledger *ledger, const nq_votes *fresh);

// NULL if all the task's records agree.
const nq_ruling *nq_ruling_on(const nq_ledger *ledger, uint64_t task);

// True unless the record is disputed or overruled.
bool nq_record_stands(const nq_ledger *ledger, const nq_journal_record *record);

// True if this recount is believed when it agrees with the count. Any is heard when it does not.
bool nq_recount_is_trusted(const nq_ledger *ledger, const nq_entry *recount);

// How this recount's task was chosen. Never NQ_SAMPLE_UNSTATED.
nq_sample_kind nq_sample_kind_of(const nq_ledger *ledger, const nq_entry *recount);

// The number of shards, of which its sample was drawn from some; 0 if that is not known.
uint32_t nq_shards_of_sample(const nq_entry *recount);
