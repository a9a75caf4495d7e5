// Writes journals. Each run appends to new files that no other process writes, so there is nothing
// to lock, even on NFS.
#pragma once

#include "journal/ledger.h"
#include "journal/shard.h"

typedef struct nq_writer nq_writer;

// Makes the folder options.save, and its parents.
nq_status nq_make_journal_folder(const nq_options *options);

// Gives the header the words of a run that begins now: its number, its date, where it runs, and the
// drops of this machine that the ledger holds.
nq_status nq_begin_run(nq_journal_header *header, const nq_ledger *ledger,
                       const nq_options *options);

// The start of the names of a run's files, which says what shard the run has.
enum { NQ_STEM_SIZE = 64 };
void nq_stem_of_run(char stem[NQ_STEM_SIZE], const nq_options *options);

// Starts the run's first file in the folder options.save, and waits until its header is on the
// disk. After a failure there is no file, and nothing to close.
nq_status nq_writer_open(nq_writer **opened, const nq_journal_header *header,
                         const nq_options *options);

// An append and a tick may run at the same time, but two appends or two ticks may not. Both fail
// once any write has failed. Call the tick several times a second. It hands the records to the
// system at once, syncs them to the disk every few seconds, and moves on to a new file every few
// minutes. A sync fails if the file has been removed or replaced.
nq_status nq_writer_append(nq_writer *writer, const nq_journal_record *record);
nq_status nq_writer_tick(nq_writer *writer);

// Syncs the rest and frees the writer. If any write failed, this is what notes the cause.
nq_status nq_writer_close(nq_writer *writer, const nq_options *options);

// Writes the text to a new file with a random name, and waits until it is on the disk. Whatever
// happens, readers never meet a part of it. Returns its path, from malloc, or NULL with the cause
// in errno.
char *nq_write_whole_file(const char *folder, const char *stem, const char *suffix,
                          const char *text);

// Adds a few lines in one write, and waits for the disk. False, with the cause in errno, if it
// fails.
bool nq_append_to_file(const char *path, const char *text);

// Notes the cause of a failed write, and returns its status.
nq_status nq_cannot_save(const nq_options *options, const char *path, int error);

// A random number for a run or a drop, which is never zero.
nq_status nq_draw_number(uint32_t *number, const nq_options *options);
