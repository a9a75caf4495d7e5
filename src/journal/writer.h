// Appends to new files that no other process writes, so there is nothing to lock, even on NFS.
#pragma once

#include "journal/format.h"
#include "journal/shard.h"

typedef struct nq_writer nq_writer;

// Makes the folder options.save, and its parents.
nq_status nq_make_journal_folder(const nq_options *options);

// Starts a run in that folder, with these words of the header and its own provenance, and waits
// until its header is on the disk. After a failure there is no file, and nothing to close.
nq_status nq_writer_open(nq_writer **opened, const nq_journal_header *header,
                         const nq_options *options);

const nq_journal_header *nq_writer_header(const nq_writer *writer);

// These two may overlap each other but not themselves, and fail once any write has. Call the second
// several times a second: it hands records to the system at once, and to the disk every few
// seconds, and moves on to a new file every few minutes. Each sync fails if the file has been
// removed or replaced.
nq_status nq_writer_append(nq_writer *writer, uint64_t task, nq_u128 numerator, nq_times times);
nq_status nq_writer_tick(nq_writer *writer);

// Syncs the rest and frees the writer. If any write failed, this is what notes the cause.
nq_status nq_writer_close(nq_writer *writer, const nq_options *options);

// Writes the text to a new file with a random name, and waits until it is on the disk. Whatever
// happens, readers never meet a part of it.
nq_status nq_write_whole_file(const char *folder, const char *stem, const char *suffix,
                              const char *text, const nq_options *options);
