// A file as records. A record is a line, an innermost list, or a row in quotes:
//
//   line = comment | rule | [label] (items | fen | {list}) | title
//   list = [name] "[" (items | {[key ":"] (list | fen | row in quotes) | key ":" setting}) "]"
//
// Anything else is refused. A list may have any kind of brackets, and span lines.
#pragma once

#include "formats/items.h"
#include "formats/line_source.h"

enum { LOOKAHEAD = 255 }; // two of the largest grids, with rules

typedef struct {
  line_source source;
  named_marks marks;
  const char *rest;                      // of the line, or NULL at first
  int depth;                             // of the brackets that are open there
  long opened_at;                        // the line of the outermost
  bool after_list, after_row, after_key; // since the last opening bracket
  size_t taken, made;
  record ring[LOOKAHEAD + 1];
} record_source;

// The record `ahead` of the next one, where -1 is the last one taken. After an error it is the end.
const record *peek(record_source *records, int ahead);

// As peek, but gives the end rather than wait for a writer who may be waiting for an answer.
const record *glance(record_source *records, int ahead);
