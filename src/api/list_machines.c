// nq_list_machines: who has counted how much of a saved count or table.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/roster.h"
#include "journal/saved_table.h"

#include <stdlib.h>

typedef struct {
  const nq_options *options;
  nq_roster roster;
  int squares;
  // Of the count in hand:
  const nq_costs *costs;
  double all_work;
  nq_task_set credited;
} listing;

static nq_status credit_record(void *context, const nq_entry *entry) {
  listing *listing = context;
  nq_machine *machine = nq_roster_find(&listing->roster, entry->header);
  if (!machine) return NQ_OUT_OF_MEMORY;
  const double cost = nq_cost_of_task(listing->costs, entry->record.task);
  nq_machine_credit(machine, entry, cost > 0 ? cost / listing->all_work : 0, &listing->credited);
  return NQ_OK;
}

static nq_status credit_count(void *context, nq_folders folders) {
  listing *listing = context;
  nq_saved saved = {0};
  nq_status status = nq_saved_open(&saved, folders, NQ_WHOLE_COUNT, listing->options);
  if (status == NQ_OK) {
    listing->costs = &saved.plan.costs;
    listing->all_work = nq_total_cost(listing->costs) * (listing->squares ? listing->squares : 1);
    status = nq_task_set_init(&listing->credited, saved.plan.scheme.tasks)
                 ? nq_journal_revisit(&saved.journal, credit_record, listing)
                 : NQ_OUT_OF_MEMORY;
    nq_task_set_free(&listing->credited);
  }
  nq_saved_close(&saved);
  return status;
}

static nq_status list(listing *listing, nq_folders folders) {
  nq_status status = nq_check_folders(folders, listing->options);
  if (status != NQ_OK) return status;
  const char **paths = nq_sorted_paths(folders);
  if (!paths) return NQ_OUT_OF_MEMORY;
  status = nq_for_each_count((nq_folders){paths, folders.count}, listing->options, credit_count,
                             listing, &listing->squares);
  free(paths);
  return status;
}

nq_status nq_list_machines(const char *const *folders, int folder_count, const nq_options *options,
                           nq_machines *machines) {
  if (!machines) return NQ_BAD_ARGUMENT;
  nq_options imported;
  listing listing = {.options = &imported};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = list(&listing, (nq_folders){folders, folder_count});
  *machines = nq_roster_finish(&listing.roster);
  if (status == NQ_OK) return NQ_OK;
  nq_machines_free(*machines);
  *machines = (nq_machines){0};
  return status;
}
