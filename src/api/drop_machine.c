// nq_drop_machine: all that one machine saved, set aside.
#include "api/saved.h"
#include "api/structs.h"
#include "core/note.h"

nq_status nq_drop_machine(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *runs) {
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = nq_check_folders((nq_folders){folders, folder_count}, &imported);
  if (status != NQ_OK) return status;
  const char *machine = imported.counted_by;
  if (!machine) return nq_note(&imported, NQ_BAD_ARGUMENT, "there is no machine to drop");
  nq_drops before; // read only so that a bad folder is refused before any is changed
  status = nq_drops_read(&before, (nq_folders){folders, folder_count}, &imported);
  nq_drops_free(&before);
  uint64_t found = 0;
  for (int i = 0; i < folder_count && status == NQ_OK; i++)
    status = nq_drop_in_folder(folders[i], machine, &imported, &found);
  if (runs) *runs = found;
  return status != NQ_OK || found ? status : nq_refuse_machine(&imported);
}
