// SIGINT, SIGTERM and SIGUSR1 (Slurm's warning) ask a count to stop.
#pragma once

void catch_stop_signals(void);

// From a call of the first function until a call of the second, a signal ends the program at once.
// Use them around a wait on a pipe, during which nothing would poll stop_was_signalled.
void obey_stop_signals_at_once(void);
void defer_stop_signals(void);

// A stop callback for nq_options. It ignores the context.
int stop_was_signalled(void *context);
