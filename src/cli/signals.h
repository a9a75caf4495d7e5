// SIGINT, SIGTERM and SIGUSR1 (Slurm's warning) ask a count to stop.
#pragma once

void catch_stop_signals(void);

// A stop callback for nq_options. It ignores the context.
int stop_was_signalled(void *context);
