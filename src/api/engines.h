// The table of engines, and the choice of an engine and a scheme by name.
#pragma once

#include "core/run/plan.h"

// All the engines, ending with NULL.
extern const nq_engine *const nq_engines[];

// NULL if none has that name.
const nq_engine *nq_engine_named(const char *name);

typedef struct {
  const nq_engine *engine;
  double seconds; // on one thread, by a model and never by a clock
} nq_choice;

// The engine that "auto" stands for. It depends on the board alone, since every shard of a saved
// count must choose alike.
nq_choice nq_choose_engine(const nq_board *board);

// The engine's scheme of that name, or its default if the name is NULL. NULL if the engine has no
// such scheme, or that scheme does not cover the board.
const nq_scheme_kind *nq_scheme_kind_for(const nq_engine *engine, const char *name,
                                         const nq_board *board);

// True if the name of an engine, a scheme or a kernel leaves the choice to the library.
bool nq_is_automatic(const char *name);

// Both open the plan for the options' engine and scheme. nq_plan_for also equips it with a kernel,
// threads and memory. Close the plan whatever the status.
nq_status nq_plan_choose(nq_plan *plan, const nq_board *board, const nq_options *options);
nq_status nq_plan_for(nq_plan *plan, const nq_board *board, const nq_options *options);
