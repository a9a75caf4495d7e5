#include "journal/writer.h"

#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <omp.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_SYNCS = 2;

static _Noreturn void cannot_save(const char *path, int error) {
  fail(EXIT_SYSTEM_ERROR, "cannot save to %s: %s", path, strerror(error));
}

// A new name outlasts a power cut only once its folder is synced. Some file systems cannot do so.
static void sync_folder(const char *path, const char *relative) {
  char name[PATH_MAX + NAME_MAX];
  snprintf(name, sizeof name, "%s/%s", path, relative);
  const int folder = open(name, O_RDONLY | O_DIRECTORY);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void make_journal_folder(const char *path) {
  for (const char *end = path; *end;) {
    end = strchrnul(end + 1, '/');
    char prefix[PATH_MAX + 1];
    snprintf(prefix, sizeof prefix, "%.*s", (int)(end - path), path);
    if (mkdir(prefix, 0777) == 0)
      sync_folder(prefix, "..");
    else if (errno != EEXIST)
      cannot_save(path, errno);
  }
}

static bool check(journal_writer *writer, bool succeeded) {
  if (!succeeded) writer->error = errno;
  return !writer->error;
}

static bool sync_file(journal_writer *writer) {
  writer->synced_at = omp_get_wtime();
  writer->unsynced = false;
  return check(writer, fflush(writer->file) == 0 && fdatasync(fileno(writer->file)) == 0);
}

void writer_open(journal_writer *writer, const char *folder, const journal_header *header,
                 shard shard) {
  signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is a failed write like any other
  *writer = (journal_writer){.seed = header_seed(header)};
  uint64_t unique;
  if (getentropy(&unique, sizeof unique) != 0) cannot_save(folder, errno);
  snprintf(writer->path, sizeof writer->path,
           "%s/shard-%" PRIu32 "-of-%" PRIu32 "-%016" PRIx64 JOURNAL_SUFFIX, folder, shard.index,
           shard.count, unique);
  writer->file = fopen(writer->path, "wx");
  if (!writer->file) cannot_save(folder, errno);
  setvbuf(writer->file, writer->buffer, _IOFBF, sizeof writer->buffer);

  char line[JOURNAL_LINE_SIZE];
  format_header(line, header);
  fputs(line, writer->file);
  if (!sync_file(writer)) {
    unlink(writer->path);
    cannot_save(folder, writer->error);
  }
  sync_folder(folder, ".");
}

bool writer_append(journal_writer *writer, const journal_record *record) {
  char line[JOURNAL_LINE_SIZE];
  format_record(line, record, writer->seed);
  const bool written = fputs(line, writer->file) >= 0;
  writer->unsynced = true;
  return check(writer, written);
}

bool writer_tick(journal_writer *writer) {
  if (writer->unsynced && omp_get_wtime() - writer->synced_at >= SECONDS_BETWEEN_SYNCS)
    return sync_file(writer);
  return check(writer, fflush(writer->file) == 0);
}

void writer_close(journal_writer *writer) {
  sync_file(writer);
  if (!check(writer, fclose(writer->file) == 0)) cannot_save(writer->path, writer->error);
}
