// What an audit is about: which saved tasks it may draw, and which were recounted before.
#pragma once

#include "api/saved.h"

// It points into itself, and so must not be moved.
typedef struct {
  nq_saved saved;
  nq_task_set by_machine;
  const nq_task_set *tasks; // the shard's saved tasks, or those that options.counted_by counted
  const char **audit_folders;
  nq_journal earlier;
} nq_scope;

// It must be all zeros at first. Close it whatever the status.
nq_status nq_scope_open(nq_scope *scope, nq_folders folders, nq_shard shard,
                        const nq_options *options);
void nq_scope_close(nq_scope *scope);
