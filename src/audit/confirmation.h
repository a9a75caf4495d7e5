// Which tasks a second machine has confirmed, by an audit or by a second count.
#pragma once

#include "audit/ledger.h"

typedef struct {
  nq_task_set tasks;
  bool has_self_audit; // a machine has recounted a task that it counted
} nq_confirmation;

// Free its tasks whatever the status.
nq_status nq_find_confirmation(const nq_ledger *ledger, nq_confirmation *confirmation);
