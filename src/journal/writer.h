// Appends to a new file that no other process writes, so there is nothing to lock, even on NFS.
#pragma once

#include "journal/format.h"
#include "journal/shard.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
  char path[PATH_MAX + NAME_MAX];
  FILE *file;
  uint32_t seed;
  double synced_at;
  atomic_bool unsynced;
  atomic_int error;     // errno of a write that failed
  char buffer[1 << 16]; // more than a tick's records, so that readers meet whole lines
} journal_writer;

// Makes the folder and its parents, or ends the program.
void make_journal_folder(const char *path);

// The header is on the disk when this returns; a folder that cannot take it ends the program.
void writer_open(journal_writer *writer, const char *folder, const journal_header *header,
                 shard shard);

// These two may overlap, and are false once a write has failed. Call the second several times a
// second: it hands records to the system at once, and to the disk every few seconds.
bool writer_append(journal_writer *writer, const journal_record *record);
bool writer_tick(journal_writer *writer);

// Syncs the rest. Ends the program if any write failed.
void writer_close(journal_writer *writer);
