#include "journal/writer.h"

#include "core/note.h"
#include "core/system/clock.h"
#include "util/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_SYNCS = 2;

// Some network drives upload a file only once it has been closed and left alone, and some cannot
// append to one after that. So a run goes on in a new file.
static const double SECONDS_FOR_A_FILE = 300;

typedef struct {
  char path[PATH_MAX + NAME_MAX];
  FILE *stream;
  _Atomic off_t length; // of all that the stream was given
  char buffer[1 << 16]; // more than a tick's records, so that readers meet whole lines
} new_file;

struct nq_writer {
  const char *folder;
  char stem[64]; // of the files' names
  nq_journal_header header;
  nq_seeds seeds;
  new_file files[2], *file; // the other one is in use only while a tick changes over
  pthread_mutex_t lock;     // keeps an append from that moment
  double opened_at, synced_at;
  atomic_bool unsynced, has_records;
  atomic_int error; // errno of a write that failed
};

static nq_status cannot_save(const nq_options *options, const char *path, int error) {
  return nq_note(options, NQ_SYSTEM_ERROR, "cannot save to %s: %s", path,
                 error == ESTALE ? "it was removed or replaced while in use, so tasks may be lost"
                                 : strerror(error));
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
    if (mkdir(prefix, 0777) == 0) {
      sync_folder(prefix, "..");
      continue;
    }
    // On NFS, a folder that exists may answer EACCES or EROFS.
    const int error = errno;
    if (error != EEXIST && access(prefix, F_OK) != 0) return cannot_save(options, path, error);
  }
  return NQ_OK;
}

// ---- Files. These leave the cause of a failure in errno. ----

static bool put_text(new_file *file, const char *text) {
  if (fputs(text, file->stream) < 0) return false;
  file->length += (off_t)strlen(text);
  return true;
}

// Writes still succeed after a file has been removed, replaced by a copy, or cut short. That fails
// here with ESTALE, as it does by itself on NFS.
static bool is_in_place(const new_file *file, off_t length) {
  struct stat held, named;
  if (fstat(fileno(file->stream), &held) != 0) return false;
  const bool is_named = stat(file->path, &named) == 0;
  if (!is_named && errno != ENOENT) return false;
  errno = ESTALE;
  return is_named && named.st_dev == held.st_dev && named.st_ino == held.st_ino &&
         held.st_size >= length;
}

static bool sync_file(new_file *file) {
  const off_t length = file->length; // other threads may append meanwhile
  return fflush(file->stream) == 0 && nq_sync_data(fileno(file->stream)) &&
         is_in_place(file, length);
}

static bool close_file(new_file *file) {
  const bool synced = sync_file(file);
  const int error = errno;
  if (fclose(file->stream) != 0) return false;
  errno = error;
  return synced;
}

// Always false.
static bool discard(const new_file *file) {
  const int error = errno;
  unlink(file->path);
  errno = error;
  return false;
}

// After success the file is on the disk with its text. A failure removes it.
static bool create_file(new_file *file, const char *folder, const char *stem, const char *suffix,
                        const char *text) {
  uint64_t random;
  if (!nq_draw_entropy(&random)) return false;
  snprintf(file->path, sizeof file->path, "%s/%s-%016" PRIx64 "%s", folder, stem, random, suffix);
  // Appending leaves a file that was cut short too short, where writing would fill it with zeros.
  file->stream = fopen(file->path, "axe");
  file->length = 0;
  if (!file->stream) return false;
  setvbuf(file->stream, file->buffer, _IOFBF, sizeof file->buffer);
  if (put_text(file, text) && sync_file(file)) {
    sync_folder(folder, ".");
    return true;
  }
  const int error = errno;
  fclose(file->stream);
  errno = error;
  return discard(file);
}

// Readers pass over a name that begins with a dot, so they see the file whole or not at all.
static bool create_then_reveal(new_file *file, const char *folder, const char *stem,
                               const char *suffix, const char *text) {
  char hidden[64];
  snprintf(hidden, sizeof hidden, ".%s", stem);
  if (!create_file(file, folder, hidden, suffix, text)) return false;
  char revealed[sizeof file->path];
  snprintf(revealed, sizeof revealed, "%s/%s", folder, strrchr(file->path, '/') + strlen("/."));
  if (!close_file(file) || rename(file->path, revealed) != 0) return discard(file);
  sync_folder(folder, ".");
  return true;
}

nq_status nq_write_whole_file(const char *folder, const char *stem, const char *suffix,
                              const char *text, const nq_options *options) {
  new_file *file = malloc(sizeof *file);
  if (!file) return NQ_OUT_OF_MEMORY;
  const int error = create_then_reveal(file, folder, stem, suffix, text) ? 0 : errno;
  free(file);
  return error ? cannot_save(options, folder, error) : NQ_OK;
}

// ---- Runs ----

static nq_status check(nq_writer *writer, bool succeeded) {
  if (!succeeded) writer->error = errno;
  return writer->error ? NQ_SYSTEM_ERROR : NQ_OK;
}

static bool create_file_of_run(nq_writer *writer, new_file *file) {
  writer->opened_at = writer->synced_at = nq_now();
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_header(line, &writer->header);
  return create_file(file, writer->folder, writer->stem, nq_suffix_of(writer->header.kind), line);
}

static bool begin_run(nq_writer *writer, const nq_journal_header *header,
                      const nq_options *options) {
  const nq_shard shard = nq_shard_in(options);
  if (shard.chosen)
    snprintf(writer->stem, sizeof writer->stem, "shards-of-%" PRIu32, shard.count);
  else
    snprintf(writer->stem, sizeof writer->stem, "shard-%" PRIu32 "-of-%" PRIu32, shard.index,
             shard.count);
  writer->folder = options->save;
  writer->file = writer->files;
  writer->seeds = nq_header_seeds(header);
  writer->header = *header;
  writer->header.began = time(NULL);
  writer->header.provenance = nq_provenance_here(options->machine);
  uint64_t random;
  if (!nq_draw_entropy(&random)) return false;
  writer->header.run = (uint32_t)(random % UINT32_MAX) + 1;
  return create_file_of_run(writer, writer->file);
}

nq_status nq_writer_open(nq_writer **opened, const nq_journal_header *header,
                         const nq_options *options) {
  nq_writer *writer = calloc(1, sizeof *writer);
  if (!writer) return NQ_OUT_OF_MEMORY;
  if (!begin_run(writer, header, options)) {
    const int error = errno;
    free(writer);
    return cannot_save(options, options->save, error);
  }
  pthread_mutex_init(&writer->lock, NULL);
  *opened = writer;
  return NQ_OK;
}

const nq_journal_header *nq_writer_header(const nq_writer *writer) { return &writer->header; }

nq_status nq_writer_append(nq_writer *writer, uint64_t task, nq_u128 numerator, nq_times times) {
  const int64_t ended = time(NULL) - writer->header.began; // the clock may have been set back
  const nq_journal_record record = {.task = task,
                                    .numerator = numerator,
                                    .microseconds = (uint64_t)(times.cpu_seconds * 1e6),
                                    .ended = ended > 0 ? (uint64_t)ended : 0,
                                    .run = writer->header.run,
                                    .is_of_gpu = *writer->header.gpu,
                                    .gpu_microseconds = (uint64_t)(times.gpu_seconds * 1e6)};
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_record(line, &record, writer->seeds);
  pthread_mutex_lock(&writer->lock);
  const nq_status status = check(writer, put_text(writer->file, line));
  writer->unsynced = writer->has_records = true;
  pthread_mutex_unlock(&writer->lock);
  return status;
}

static bool change_files(nq_writer *writer) {
  new_file *old = writer->file, *next = &writer->files[old == writer->files];
  if (!sync_file(old) || !create_file_of_run(writer, next)) return false;
  pthread_mutex_lock(&writer->lock);
  writer->file = next;
  writer->unsynced = writer->has_records = false;
  pthread_mutex_unlock(&writer->lock);
  return close_file(old);
}

nq_status nq_writer_tick(nq_writer *writer) {
  const double now = nq_now();
  if (writer->has_records && now - writer->opened_at >= SECONDS_FOR_A_FILE)
    return check(writer, change_files(writer));
  if (!writer->unsynced || now - writer->synced_at < SECONDS_BETWEEN_SYNCS)
    return check(writer, fflush(writer->file->stream) == 0);
  writer->synced_at = now;
  writer->unsynced = false;
  return check(writer, sync_file(writer->file));
}

nq_status nq_writer_close(nq_writer *writer, const nq_options *options) {
  const nq_status status = check(writer, close_file(writer->file));
  if (status != NQ_OK) cannot_save(options, writer->file->path, writer->error);
  pthread_mutex_destroy(&writer->lock);
  free(writer);
  return status;
}
