#include "cli/journal_input.h"

#include "core/known.h"
#include "core/plan.h"

#include <stdio.h>
#include <string.h>

const option shard_option = {"shard", "I/K", "only part I of K, with I from 0"};

shard read_shard(const arguments *arguments) {
  const char *text = option_text(arguments, &shard_option);
  if (!text) return WHOLE_COUNT;
  const char *slash = strchr(text, '/');
  if (!slash) fail(EXIT_BAD_INPUT, "--shard must be I/K, such as 0/16, not '%s'", text);
  char index[64];
  snprintf(index, sizeof index, "%.*s", (int)(slash - text), text);
  const uint64_t count = parse_number(slash + 1, "K in --shard I/K", 1, MOST_SHARDS);
  return (shard){(uint32_t)parse_number(index, "I in --shard I/K", 0, count - 1), (uint32_t)count};
}

void read_journal(journal *journal, const arguments *arguments) {
  const folders folders = {arguments->operands, arguments->operand_count};
  if (!folders.count) fail(EXIT_BAD_INPUT, "DIR is missing: give the folder of a saved count");
  const shard shard = read_shard(arguments);
  journal_header header;
  if (!journal_find_header(folders, &header))
    fail(EXIT_INCOMPLETE, "nothing is saved in %s%s: no *%s file has an intact header",
         *folders.paths, folders.count > 1 ? " or the other folders" : "", JOURNAL_SUFFIX);
  journal_read(journal, folders, &header, shard);
}

bool has_conflicts(const journal *journal) {
  task_set conflicts = journal_conflicts(journal);
  const bool any = conflicts.members;
  task_set_free(&conflicts);
  if (any) note("`nqueens audit` names the lines that are wrong");
  return any;
}

void check_total(const journal *journal, nq_u128 numerator, count_report *report) {
  const nq_plan *plan = &journal->plan;
  report->status = nq_plan_total(plan, numerator, &report->result);
  if (report->result.check != NQ_CHECK_UNKNOWN) return;
  unsigned residue;
  if (numerator % plan->scheme.denominator)
    note("N=%d: the tasks add up to %s, which is no multiple of %u", plan->scheme.board.n,
         NQ_DECIMAL(numerator), plan->scheme.denominator);
  else if (nq_known_residue(&plan->scheme.board, &residue))
    note("N=%d: the total is %u modulo 8, %s its symmetric solutions require %u",
         plan->scheme.board.n, (unsigned)(numerator / plan->scheme.denominator % 8),
         report->status == NQ_OK ? "and" : "but", residue);
}

phrase share_phrase(double fraction) {
  const int hundredths = (int)(fraction * 10000);
  phrase result;
  if (hundredths || fraction == 0)
    snprintf(result.text, sizeof result.text, "%d.%02d%%", hundredths / 100, hundredths % 100);
  else
    snprintf(result.text, sizeof result.text, "%.1g%%", 100 * fraction);
  return result;
}
