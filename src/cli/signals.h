// SIGINT, SIGTERM and SIGUSR1 (Slurm's warning) ask a count to stop.
#pragma once

void catch_stop_signals(void);

// Between these two a caught signal ends the program. That is for a wait on a pipe, during which
// nobody would ask stop_was_signalled.
void obey_stop_signals_at_once(void);
void defer_stop_signals(void);

// A stop callback for nq_options. It ignores the context.
int stop_was_signalled(void *context);
