// This folder holds the functions of nqueens.h. They check the caller's arguments, choose an
// engine, and join up the lower floors. Begin with count_board.c.
//
//   count_board       counts one board, and checks its total
//   count_each        counts many boards
//   double_check      counts a board with two engines
//   count_table       counts the solutions through each square
//   table_squares     chooses which squares a table must count
//   table_by_listing  makes the table of a board with few solutions
//   estimate_count    estimates the time of a count or a table
//   approximate       estimates the number of solutions
//   list_solutions    lists solutions in order
//   draw_solutions    draws random solutions
//   saved             opens a saved count for the six files below
//   summarize         says how far a saved count has come, and on which machines
//   merge_folders     gives its total
//   list_tasks        lists its tasks
//   audit_folders     audits it
//   gather_evidence   gathers the evidence for its report
//   drop_machine      drops some of its records
//   engines           lists the engines, and chooses among them
//   structs           copies and checks the caller's structs
//   seed              picks a seed for an audit or for draws
//   names             gives the version, and the names of statuses, engines and kernels
//
// This header has the steps of nq_count that merges, listings, draws and benchmarks also use.
#pragma once

#include "audit/ruling.h"

// nq_count for options that have been imported, with every task counted `passes` times. Only an
// unsaved count can have more than one. `work` receives the engine's steps in all the passes.
nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work);

// nq_count for options that have been imported. After NQ_OK, `*numerators` has the numerator of
// each task, unless the count was a double check, which leaves it NULL. Free it whatever the
// status.
nq_status nq_count_by_task(const nq_board *board, const nq_options *options, nq_result *result,
                           nq_u128 **numerators);

// NQ_BAD_ARGUMENT unless the board is valid, and has all 8 symmetries if options.unique is set.
nq_status nq_check_board(const nq_board *board, const nq_options *options);

// nq_count for options that have been imported, and a board whose modelled cost is `seconds`, or 0
// if that is not known.
nq_status nq_count_priced(const nq_board *board, double seconds, const nq_options *options,
                          nq_result *result);

// Counts without saving, and checks the total against what has been published, and nothing more.
nq_status nq_count_plainly(const nq_board *board, const nq_options *options, nq_result *result);

// Gives the checked total of a saved count, from the rulings on all its tasks. With options.unique
// it goes on to count the unique solutions.
nq_status nq_answer_from(const nq_rulings *rulings, const nq_options *options, nq_result *result);

// Checks the result's total against an independent estimate, if it has no known value. The check is
// skipped for an unsaved count whose modelled cost is under a second. Give that cost in `seconds`,
// or 0 to have it worked out here.
nq_status nq_check_if_unknown(double seconds, const nq_options *options, nq_result *result);
