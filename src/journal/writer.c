#include "journal/writer.h"

#include "core/note.h"
#include "util/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_SYNCS = 2;

struct nq_writer {
  char path[PATH_MAX + NAME_MAX];
  FILE *file;
  nq_seeds seeds;
  uint32_t run;
  time_t began;
  double synced_at;
  atomic_bool unsynced;
  atomic_int error;     // errno of a write that failed
  char buffer[1 << 16]; // more than a tick's records, so that readers meet whole lines
};

static nq_status cannot_save(const nq_options *options, const char *path, int error) {
  return nq_note(options, NQ_SYSTEM_ERROR, "cannot save to %s: %s", path, strerror(error));
}

// A new name outlasts a power cut only once its folder is synced. Some file systems cannot do so.
static void sync_folder(const char *path, const char *relative) {
  char name[PATH_MAX + NAME_MAX];
  snprintf(name, sizeof name, "%s/%s", path, relative);
  const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

nq_status nq_make_journal_folder(const nq_options *options) {
  const char *path = options->save;
  for (const char *end = path; *end;) {
    end += 1 + strcspn(end + 1, "/");
    char prefix[PATH_MAX + 1];
    snprintf(prefix, sizeof prefix, "%.*s", (int)(end - path), path);
    if (mkdir(prefix, 0777) == 0)
      sync_folder(prefix, "..");
    else if (errno != EEXIST)
      return cannot_save(options, path, errno);
  }
  return NQ_OK;
}

static nq_status check(nq_writer *writer, bool succeeded) {
  if (!succeeded) writer->error = errno;
  return writer->error ? NQ_SYSTEM_ERROR : NQ_OK;
}

static nq_status sync_file(nq_writer *writer) {
  writer->synced_at = omp_get_wtime();
  writer->unsynced = false;
  return check(writer, fflush(writer->file) == 0 && nq_sync_data(fileno(writer->file)));
}

static bool create_file(nq_writer *writer, const char *folder, nq_shard shard) {
  uint64_t random;
  if (!nq_draw_entropy(&random)) return false;
  writer->run = (uint32_t)(random >> 32) | 1;
  snprintf(writer->path, sizeof writer->path,
           "%s/shard-%" PRIu32 "-of-%" PRIu32 "-%016" PRIx64 NQ_JOURNAL_SUFFIX, folder, shard.index,
           shard.count, random);
  writer->file = fopen(writer->path, "wxe");
  if (writer->file) setvbuf(writer->file, writer->buffer, _IOFBF, sizeof writer->buffer);
  return writer->file;
}

static nq_status write_header(nq_writer *writer, const nq_plan *plan, const nq_options *options) {
  nq_journal_header header = nq_header_for(plan);
  header.run = writer->run;
  header.began = writer->began;
  header.provenance = nq_provenance_here(options->machine);
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_header(line, &header);
  writer->seeds = nq_header_seeds(&header);
  fputs(line, writer->file);
  return sync_file(writer);
}

nq_status nq_writer_open(nq_writer **opened, const nq_plan *plan, const nq_options *options) {
  nq_writer *writer = calloc(1, sizeof *writer);
  if (!writer) return NQ_OUT_OF_MEMORY;
  writer->began = time(NULL);
  if (check(writer, create_file(writer, options->save, nq_shard_in(options))) == NQ_OK &&
      write_header(writer, plan, options) == NQ_OK) {
    sync_folder(options->save, ".");
    *opened = writer;
    return NQ_OK;
  }
  if (writer->file) {
    fclose(writer->file);
    unlink(writer->path);
  }
  const int error = writer->error;
  free(writer);
  return cannot_save(options, options->save, error);
}

nq_status nq_writer_append(nq_writer *writer, uint64_t task, nq_u128 numerator,
                           double cpu_seconds) {
  const time_t now = time(NULL); // which may have been set back
  const nq_journal_record record = {.task = task,
                                    .numerator = numerator,
                                    .microseconds = (uint64_t)(cpu_seconds * 1e6),
                                    .ended =
                                        now > writer->began ? (uint64_t)(now - writer->began) : 0,
                                    .run = writer->run};
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_record(line, &record, writer->seeds);
  const bool written = fputs(line, writer->file) >= 0;
  writer->unsynced = true;
  return check(writer, written);
}

nq_status nq_writer_tick(nq_writer *writer) {
  if (writer->unsynced && omp_get_wtime() - writer->synced_at >= SECONDS_BETWEEN_SYNCS)
    return sync_file(writer);
  return check(writer, fflush(writer->file) == 0);
}

nq_status nq_writer_close(nq_writer *writer, const nq_options *options) {
  sync_file(writer);
  const nq_status status = check(writer, fclose(writer->file) == 0);
  if (status != NQ_OK) cannot_save(options, writer->path, writer->error);
  free(writer);
  return status;
}
