// Stands between the library and the real OpenCL driver, to count its calls, and to make it fail or
// seem smaller than it is. The tests count on gpu:0, which is PoCL on a machine with no GPU.
#pragma once

#include "core/gpu/device.h"

#include <stdatomic.h>

typedef struct {
  // What it is to do.
  long failing_call;   // counted from 1, or 0 for none
  int32_t error;       // that the call gives
  bool fails_events;   // every command seems to have failed
  const char *lost;    // the name of a kernel whose launches it drops without a word
  long lost_slab;      // the same for one copy of a slab, counted from 1
  size_t local_bytes;  // if not 0, it refuses to launch a kernel that needs more
  const char *unbuilt; // it refuses to build with these words in the options
  const char *edit[2]; // it replaces the first text by the second in what it builds

  // What it has seen.
  atomic_long calls; // that can fail, apart from questions about events
  atomic_long commands, events, blocking_calls, launches, joins, slabs, refusals, edits;
  atomic_long buffers;      // that are held
  atomic_long device_bytes; // that were ever allocated
} driver_state;

extern driver_state driver;

// Puts the stand-in in place, and asks PoCL for two devices. Call it before any count.
void watch_driver(void);

// cmocka's set-up: forgets what the driver was to do and has seen, and what it has refused.
int reset_driver(void **state);

nq_device *test_device(int number);

// The first makes gpu:0 build its programs again, and the second makes it go back to the old ones.
void set_programs_aside(void);
void restore_programs(void);
