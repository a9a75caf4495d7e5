// nq_summarize, nq_list_machines and nq_survey: how far a saved count or table has come, and on
// which machines.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/disputes.h"
#include "audit/roster.h"
#include "audit/summary.h"
#include "journal/saved_table.h"
#include "util/bits.h"

#include <string.h>
#include <time.h>

// The pointers are NULL for what is not wanted.
typedef struct {
  nq_options options;
  nq_summary *summary;
  uint64_t *missing;
  nq_machines *machines;

  int squares;
  nq_summing summing;
  bool is_disputed;
} survey;

static nq_status add_count(void *context, nq_folders folders) {
  survey *survey = context;
  const uint32_t shards = survey->missing ? survey->options.shards : 0;
  nq_saved saved = {0};
  nq_status status = nq_saved_open(&saved, folders, &survey->options);
  if (status == NQ_OK) status = nq_correct_clocks(&saved.ledger);
  if (status == NQ_OK && survey->summary) {
    nq_add_to_summary(&survey->summing, &saved.rulings);
    for (uint64_t task = 0; shards && task < saved.plan.scheme.tasks; task++)
      survey->missing[nq_shard_of(task, shards)] += !nq_task_set_has(&saved.rulings.done, task);
    survey->is_disputed |= nq_note_disputes(&saved.rulings, &survey->options) != NQ_OK;
  }
  if (status == NQ_OK && survey->machines &&
      !nq_add_machines(survey->machines, &saved.ledger, NQ_COUNTERS,
                       1.0 / NQ_MAX(survey->squares, 1), NULL))
    status = NQ_OUT_OF_MEMORY;
  nq_saved_close(&saved);
  return status;
}

static nq_status read_counts(survey *survey, nq_folders folders) {
  const uint32_t shards = survey->missing ? survey->options.shards : 0;
  if (shards) memset(survey->missing, 0, shards * sizeof *survey->missing);
  nq_status status = nq_check_folders(folders, &survey->options);
  if (status == NQ_OK)
    status = nq_for_each_count(folders, &survey->options, add_count, survey, &survey->squares);
  // A square that has not been begun has no known tasks. It counts as one missing task in every
  // shard, so that no shard looks finished.
  for (uint32_t shard = 0; status == NQ_OK && survey->squares && shard < shards; shard++)
    survey->missing[shard] += (uint64_t)(survey->squares - survey->summing.counts);
  return status;
}

static nq_status take_survey(survey survey, nq_folders folders, const nq_options *options) {
  survey.summing.now = time(NULL);
  nq_status status = nq_options_import(&survey.options, options);
  if (status == NQ_OK) status = read_counts(&survey, folders);
  if (survey.summary) {
    const nq_summary found = status == NQ_OK ? nq_finish_summary(&survey.summing, survey.squares)
                                             : (nq_summary)NQ_SUMMARY_INIT;
    nq_export(survey.summary, &found, sizeof found);
  }
  if (status != NQ_OK && survey.machines) {
    nq_machines_free(*survey.machines);
    *survey.machines = (nq_machines){0};
  }
  return status == NQ_OK && survey.is_disputed ? NQ_CHECK_FAILED : status;
}

nq_status nq_survey(const char *const *folders, int folder_count, const nq_options *options,
                    nq_summary *summary, uint64_t *missing, nq_machines *machines) {
  if (machines) *machines = (nq_machines){0};
  if (!NQ_REACHES(summary, core_seconds_left)) return NQ_BAD_ARGUMENT;
  return take_survey((survey){.summary = summary, .missing = missing, .machines = machines},
                     (nq_folders){folders, folder_count}, options);
}

nq_status nq_summarize(const char *const *folders, int folder_count, const nq_options *options,
                       nq_summary *summary, uint64_t *missing) {
  return nq_survey(folders, folder_count, options, summary, missing, NULL);
}

nq_status nq_list_machines(const char *const *folders, int folder_count, const nq_options *options,
                           nq_machines *machines) {
  if (!machines) return NQ_BAD_ARGUMENT;
  *machines = (nq_machines){0};
  return take_survey((survey){.machines = machines}, (nq_folders){folders, folder_count}, options);
}
