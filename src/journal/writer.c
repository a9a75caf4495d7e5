#include "journal/writer.h"

#include "core/note.h"
#include "core/system/clock.h"
#include "util/system.h"

#include <assert.h>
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
  char path[PATH_MAX + NAME_MAX], later_path[PATH_MAX + NAME_MAX];
  FILE *stream;
  _Atomic off_t length; // of all that the stream was given
  char buffer[1 << 16]; // more than a tick's records, so that readers meet whole lines
} new_file;

struct nq_writer {
  const char *folder;
  char stem[NQ_STEM_SIZE]; // of the files' names
  nq_journal_header header;
  nq_seeds seeds;
  new_file files[2], *file; // the other one is in use only while a tick changes over
  pthread_mutex_t lock;     // holds appends back while the files change over
  double opened_at, synced_at;
  atomic_bool unsynced, has_records;
  atomic_int error; // errno of a write that failed
};

nq_status nq_cannot_save(const nq_options *options, const char *path, int error) {
  if (error == ENOMEM) return NQ_OUT_OF_MEMORY;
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
    if (error != EEXIST && access(prefix, F_OK) != 0) return nq_cannot_save(options, path, error);
  }
  return NQ_OK;
}

// ---- Files. These leave the cause of a failure in errno. ----

static bool put_text(new_file *file, const char *text) {
  if (fputs(text, file->stream) < 0) return false;
  file->length += (off_t)strlen(text);
  return true;
}

// Writes still succeed after a file has been removed, replaced by a copy, or cut short. This finds
// those cases and fails with ESTALE, which is the error that NFS gives for them.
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

// Removes the file and keeps errno. It returns false, for a failing caller to pass on.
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
  // We open the file to append. If someone cuts it short, it then stays too short and is_in_place
  // notices, whereas a plain write would fill the gap with zeros.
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
  char *const revealed = file->later_path;
  snprintf(revealed, sizeof file->later_path, "%s/%s", folder,
           strrchr(file->path, '/') + strlen("/."));
  if (!close_file(file) || rename(file->path, revealed) != 0) return discard(file);
  memcpy(file->path, revealed, sizeof file->path);
  sync_folder(folder, ".");
  return true;
}

char *nq_write_whole_file(const char *folder, const char *stem, const char *suffix,
                          const char *text) {
  new_file *file = malloc(sizeof *file);
  errno = ENOMEM;
  char *path =
      file && create_then_reveal(file, folder, stem, suffix, text) ? strdup(file->path) : NULL;
  const int error = errno;
  free(file);
  errno = error;
  return path;
}

bool nq_append_to_file(const char *path, const char *text) {
  new_file *file = calloc(1, sizeof *file);
  errno = ENOMEM;
  bool is_saved = file && (file->stream = fopen(path, "ae"));
  if (is_saved) {
    snprintf(file->path, sizeof file->path, "%s", path);
    setvbuf(file->stream, file->buffer, _IOFBF, sizeof file->buffer);
    is_saved = put_text(file, text);
    is_saved &= close_file(file);
  }
  const int error = errno;
  free(file);
  errno = error;
  return is_saved;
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

nq_status nq_draw_number(uint32_t *number, const nq_options *options) {
  uint64_t random;
  if (!nq_draw_entropy(&random))
    return nq_note(options, NQ_SYSTEM_ERROR, "cannot get a random number: %s", strerror(errno));
  *number = (uint32_t)(random % UINT32_MAX) + 1;
  return NQ_OK;
}

nq_status nq_begin_run(nq_journal_header *header, const nq_ledger *ledger,
                       const nq_options *options) {
  header->began = time(NULL);
  header->provenance = nq_provenance_here(options->machine);
  int seen = 0;
  for (size_t i = 0; i < ledger->drop_count; i++) {
    const nq_drop *drop = &ledger->drops[i];
    if (strcmp(drop->machine, header->provenance.machine) != 0) continue;
    if (seen == NQ_MOST_DROPS_SEEN)
      return nq_note(options, NQ_BAD_ARGUMENT,
                     "'%s' has been dropped over %d times; give it another name with --machine",
                     drop->machine, NQ_MOST_DROPS_SEEN);
    header->after[seen++] = drop->number;
  }
  return nq_draw_number(&header->run, options);
}

void nq_stem_of_run(char stem[NQ_STEM_SIZE], const nq_options *options) {
  const nq_shard shard = nq_shard_in(options);
  if (shard.chosen)
    snprintf(stem, NQ_STEM_SIZE, "shards-of-%" PRIu32, shard.count);
  else
    snprintf(stem, NQ_STEM_SIZE, "shard-%" PRIu32 "-of-%" PRIu32, shard.index, shard.count);
}

nq_status nq_writer_open(nq_writer **opened, const nq_journal_header *header,
                         const nq_options *options) {
  assert(header->run);
  nq_writer *writer = calloc(1, sizeof *writer);
  if (!writer) return NQ_OUT_OF_MEMORY;
  nq_stem_of_run(writer->stem, options);
  writer->folder = options->save;
  writer->file = writer->files;
  writer->seeds = nq_header_seeds(header);
  writer->header = *header;
  if (!create_file_of_run(writer, writer->file)) {
    const int error = errno;
    free(writer);
    return nq_cannot_save(options, options->save, error);
  }
  pthread_mutex_init(&writer->lock, NULL);
  *opened = writer;
  return NQ_OK;
}

nq_status nq_writer_append(nq_writer *writer, const nq_journal_record *record) {
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_record(line, record, writer->seeds);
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
  if (status != NQ_OK) nq_cannot_save(options, writer->file->path, writer->error);
  pthread_mutex_destroy(&writer->lock);
  free(writer);
  return status;
}
