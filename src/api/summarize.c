// nq_summarize: how far a saved count or table has come. A table's squares weigh alike.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/gate.h"
#include "audit/pace.h"
#include "journal/saved_table.h"

#include <string.h>
#include <time.h>

typedef struct {
  const nq_options *options;
  nq_summary summary; // its fraction is the sum over the counts, until the end
  uint64_t *missing;
  int counts, counts_done;
  nq_times times; // without repeats
  nq_pace pace;
  bool is_disputed;
} summing;

static const char *shared_name(const char *so_far, const char *name) {
  return !so_far || strcmp(so_far, name) == 0 ? name : "various";
}

static void add_figures(summing *sum, const nq_journal *journal) {
  const nq_summary part = nq_summary_of(journal);
  nq_summary *whole = &sum->summary;
  whole->board = part.board;
  whole->engine = shared_name(whole->engine, part.engine);
  whole->scheme = shared_name(whole->scheme, part.scheme);
  whole->tasks += part.tasks;
  whole->tasks_done += part.tasks_done;
  whole->damaged_lines += part.damaged_lines;
  whole->fraction += part.fraction;
  whole->core_seconds_spent += part.core_seconds_spent;
  whole->gpu_seconds_spent += part.gpu_seconds_spent;
  nq_add_times(&sum->times, journal->times, 1);
  sum->counts++;
  sum->counts_done += part.tasks_done == part.tasks;
  const uint32_t shards = sum->missing ? sum->options->shards : 0;
  for (uint64_t task = 0; shards && task < part.tasks; task++)
    if (!nq_task_set_has(&journal->done, task)) sum->missing[nq_shard_of(task, shards)]++;
}

static nq_status add_count(void *context, nq_folders folders) {
  summing *sum = context;
  nq_saved saved = {0};
  nq_status status = nq_saved_open(&saved, folders, NQ_WHOLE_COUNT, sum->options);
  if (status == NQ_OK) status = nq_pace_add(&sum->pace, &saved.journal);
  if (status == NQ_OK) {
    add_figures(sum, &saved.journal);
    status = nq_check_disputes(&saved.journal);
  }
  nq_saved_close(&saved);
  sum->is_disputed |= status == NQ_CHECK_FAILED;
  return status == NQ_CHECK_FAILED ? NQ_OK : status;
}

// A square that has not been begun has no tasks yet, but no shard is finished without it.
static void add_table_figures(summing *sum, int squares) {
  nq_summary *whole = &sum->summary;
  whole->squares = squares;
  whole->squares_done = sum->counts_done;
  nq_board_init(&whole->board, whole->board.n);
  for (uint32_t shard = 0; sum->missing && shard < sum->options->shards; shard++)
    sum->missing[shard] += (uint64_t)(squares - sum->counts);
}

static nq_status summarize(summing *sum, nq_folders folders) {
  const nq_options *options = sum->options;
  if (sum->missing) memset(sum->missing, 0, options->shards * sizeof *sum->missing);
  int squares = 0;
  nq_status status = nq_check_folders(folders, options);
  if (status == NQ_OK) status = nq_for_each_count(folders, options, add_count, sum, &squares);
  if (status != NQ_OK) return status;
  if (squares) add_table_figures(sum, squares);

  nq_summary *whole = &sum->summary;
  const int counts = squares ? squares : 1;
  const double done = whole->fraction, left = counts - done;
  whole->fraction = done / counts;
  whole->core_seconds_left = done > 0 ? sum->times.cpu_seconds * left / done : -1;
  whole->gpu_seconds_left = done > 0 ? sum->times.gpu_seconds * left / done : 0;
  whole->seconds_left = sum->counts_done == counts ? 0 : nq_seconds_at_pace(&sum->pace, left);
  return sum->is_disputed ? NQ_CHECK_FAILED : NQ_OK;
}

nq_status nq_summarize(const char *const *folders, int folder_count, const nq_options *options,
                       nq_summary *summary, uint64_t *missing) {
  if (!NQ_REACHES(summary, core_seconds_left)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  const int64_t now = time(NULL);
  summing sum = {.options = &imported, .pace = {.now = now, .since = now}};
  sum.missing = missing;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = summarize(&sum, (nq_folders){folders, folder_count});
  if (status != NQ_OK && status != NQ_CHECK_FAILED) sum.summary = (nq_summary)NQ_SUMMARY_INIT;
  nq_export(summary, &sum.summary, sizeof sum.summary);
  return status;
}
