#include "audit/disputes.h"

#include "core/note.h"
#include "journal/saved_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TASKS = 10, MOST_RECORDS_OF_A_TASK = 10, MOST_SIDES = 10, MOST_FOLDERS = 8 };

// ---- Records ----

static void note_entry(const nq_ledger *ledger, const nq_entry *entry, const nq_options *options) {
  const nq_journal_record *record = &entry->record;
  const char *machine = nq_machine_of(ledger, entry);
  char finding[64] = "failed its own checks", place[64] = "";
  if (record->numerator != NQ_FAILED_RECOUNT)
    snprintf(finding, sizeof finding, "%scounted %s", entry->is_recount ? "re" : "",
             NQ_DECIMAL(record->numerator));
  if (entry->line) snprintf(place, sizeof place, ":%" PRIu32, entry->line);
  if (record->run) sprintf(strchr(place, '\0'), ", run %08" PRIx32, record->run);
  nq_note(options, NQ_CHECK_FAILED, "DIFFERS: task %" PRIu32 ": %s %s%s (%s%s)", record->task,
          *machine ? machine : "a machine with no name", finding,
          entry->is_dropped ? ", which is dropped" : "", ledger->files[entry->file].path, place);
}

// The records that a user might drop: one for each machine, and for each file that names none.
typedef struct {
  const nq_entry *entry[MOST_SIDES];
  int count;
} sides;

static void add_side(sides *sides, const nq_ledger *ledger, const nq_entry *entry) {
  const char *machine = nq_machine_of(ledger, entry);
  for (int i = 0; i < sides->count; i++)
    if (*machine ? strcmp(machine, nq_machine_of(ledger, sides->entry[i])) == 0
                 : !*nq_machine_of(ledger, sides->entry[i]) && entry->file == sides->entry[i]->file)
      return;
  if (sides->count < MOST_SIDES) sides->entry[sides->count++] = entry;
}

static void note_task(const nq_ledger *ledger, uint64_t task, sides *sides,
                      const nq_options *options) {
  int noted = 0;
  NQ_FOR_EACH_ENTRY(entry, nq_entries_of(ledger, task)) {
    if (entry->is_spare) continue;
    if (noted++ < MOST_RECORDS_OF_A_TASK) note_entry(ledger, entry, options);
    if (!entry->is_dropped) add_side(sides, ledger, entry);
  }
}

// ---- Commands, which the user can paste into a shell ----

static void put_word(FILE *command, const char *text, size_t length) {
  static const char PLAIN[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@";
  const char *quote = strspn(text, PLAIN) >= length ? "" : "'";
  fputs(quote, command);
  for (size_t i = 0; i < length; i++)
    if (text[i] == '\'')
      fputs("'\\''", command);
    else
      fputc(text[i], command);
  fputs(quote, command);
}

// For a square of a table, the command names the table's folder, since a machine that is wrong in
// one square is suspect in all.
static void put_folders(FILE *command, nq_folders folders) {
  if (!folders.count || folders.count > MOST_FOLDERS) fputs(" DIR...", command);
  for (int i = 0; i < folders.count && folders.count <= MOST_FOLDERS; i++) {
    fputs(*folders.paths[i] == '-' ? " ./" : " ", command);
    put_word(command, folders.paths[i], nq_table_folder_length(folders.paths[i]));
  }
}

// Notes the command that drops that side, or the command for an audit if `side` is NULL.
static void note_command(const nq_ledger *ledger, const nq_entry *side, const nq_options *options) {
  char *text = NULL;
  size_t length;
  FILE *command = open_memstream(&text, &length);
  if (!command) return;
  fputs(side ? "drop" : "audit", command);
  put_folders(command, ledger->folders);
  if (side) {
    const char *machine = nq_machine_of(ledger, side);
    const char *name = *machine ? machine : ledger->files[side->file].path;
    fputs(*machine ? " --counted-by=" : " --file=", command);
    put_word(command, name, strlen(name));
  } else {
    fputs(" --sample 1", command);
  }
  if (fclose(command) == 0) nq_note(options, NQ_CHECK_FAILED, "    nqueens %s", text);
  free(text);
}

// ---- The whole ----

nq_status nq_note_disputes(const nq_rulings *rulings, const nq_options *options) {
  const nq_ledger *ledger = rulings->ledger;
  const uint64_t disputed = rulings->disputed.members;
  if (!disputed) return NQ_OK;
  sides sides = {0};
  uint64_t awaiting = 0, noted = 0;
  NQ_FOR_EACH_TASK(task, &rulings->disputed) { awaiting += nq_rule_on(ledger, task).awaits_audit; }
  NQ_FOR_EACH_TASK(task, &rulings->disputed) {
    const bool is_next_step = awaiting == disputed || !nq_rule_on(ledger, task).awaits_audit;
    if (is_next_step && noted++ < MOST_TASKS) note_task(ledger, task, &sides, options);
  }
  nq_note(options, NQ_CHECK_FAILED,
          "DISPUTED: there is no total while the records of %" PRIu64 " task%s disagree", disputed,
          disputed == 1 ? "" : "s");
  nq_note(options, NQ_CHECK_FAILED,
          awaiting == disputed
              ? "the records that differ are dropped, but an audit must now agree "
                "with those that remain:"
              : "if it is not yet plain which side is wrong, audit on a third machine:");
  note_command(ledger, NULL, options);
  if (awaiting == disputed) return NQ_CHECK_FAILED;
  nq_note(options, NQ_CHECK_FAILED,
          "then drop the wrong side with one of these, or one of its runs with --run, and resume "
          "the count:");
  for (int i = 0; i < sides.count; i++) note_command(ledger, sides.entry[i], options);
  return NQ_CHECK_FAILED;
}

void nq_note_lone_winners(const nq_rulings *rulings, const nq_options *options) {
  uint64_t tasks = 0, first = 0;
  NQ_FOR_EACH_TASK(task, &rulings->audited) {
    if (nq_task_set_has(&rulings->confirmed, task) ||
        !nq_rule_on(rulings->ledger, task).is_contested)
      continue;
    if (!tasks++) first = task;
  }
  if (tasks)
    nq_note(options, NQ_OK,
            "in %" PRIu64 " task%s, such as %" PRIu64
            ", one machine's count and audit stand against a dropped machine; audit on another "
            "machine to be sure",
            tasks, tasks == 1 ? "" : "s", first);
}
