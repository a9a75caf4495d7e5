// What the commands that use journals share.
#pragma once

#include "cli/report.h"
#include "cli/units.h"
#include "journal/journal.h"

extern const option shard_option;

// --shard I/K, or the whole count.
shard read_shard(const arguments *arguments);

// Reads the folders that the operands name, and the shard if there is one.
void read_journal(journal *journal, const arguments *arguments);

// Reports any task that was saved with two different counts.
bool has_conflicts(const journal *journal);

// Sets the report's status, count and check from the sum of all the journal's tasks.
void check_total(const journal *journal, nq_u128 numerator, count_report *report);

// "12.34%", rounded down so that only the whole is "100.00%".
phrase share_phrase(double fraction);
