// The constants of the cost model. The defaults were fitted to timings on an H200, and an architecture's file
// may set its own. wavefft-fit finds them.
#pragma once

namespace wavefft {

struct Weights {
  // Device memory. Each is the bytes of time lost on a contiguous run.
  double read_run = 6.54;
  double write_run = 11.2;
  double short_run = 3.93;    // in addition, if it is less than a cache line
  double tiny_run = 5.24;     // and if it is less than half of one
  double ragged_read = 16.4;  // if it starts inside a sector
  double ragged_write = 53.9;
  double ragged_rewrite = 16.7;  // the same, in place, where the sector has just been read
  double far_run = 17.2;         // if the next is far away
  double lone_run = 11.6;        // if the next tile does not continue it

  // Where more is fetched than a run has, the part of a fetch that the next tile finds in the cache. It is a
  // guess, not fitted.
  double shared_fetch = 0.65;

  // A launch's last round may leave units idle. This is how much of their share of memory's speed the others
  // take up. It is a guess too.
  double idle_share = 0;

  // The time for long runs, relative to the traits' speed.
  double streaming = 0.91;
  double crowded_cache = 0.121;  // added to that, if few loads fit in the first-level cache
  double crowding_power = 0.859;
  double deep_transpose = 0.00434;  // added for each cell that a thread of a transpose holds
  double cached = 0.78;             // the time that the last-level cache takes for the same runs

  // The path to the last-level cache, in the time that device memory would take for those bytes.
  double read_sectors = 0.263;
  double write_sectors = 0.261;
  double table_sectors = 0.138;  // of tables that do not fit the first-level cache

  // Instructions.
  double prime_arithmetic = 1.17;  // for each one of a long prime's butterfly
  double per_line = 2.17;
  double per_division = 17.2;
  double per_access = 2.38;
  double per_swizzle = 1.03;
  double per_table_read = 2.44;
  double per_memory_access = 2.71;
  double per_stride = 2.18;
  double per_fold = 21.5;
  double per_mapping = 4;  // counted, not fitted
  double per_untangling = 10.5;
  double per_separating = 48.5;
  double per_cell = 12.5;  // of a transpose
  double per_wave = 19.2;
  double issue = 0.978;  // the clocks for one, in ideal clocks
  double double_issue = 1.21;
  double fused_issue = 1.18;  // relative to that, since fused passes share the instruction cache
  double long_code = 0.281;   // added for each doubling of the code beyond that cache

  // Clocks of the port that shared memory and the first-level cache have in common.
  double shared_access = 0.85;
  double conflict = 1.24;
  double table_read = 1.04;
  double read_line = 0.394;
  double write_line = 0.561;
  double twiddle_lookup = 6.16;

  double launch = 3940;  // clocks

  // Clocks that pass for a work-group that has a compute unit to itself.
  double start_latency = 110;
  double memory_latency = 1100;
  double ticket_latency = 2070;
  double step_latency = 73.5;
  double table_latency = 66.4;
  double instruction_latency = 1.06;
  double double_latency = 0.613;  // added to that, for arithmetic in double
  double serial_issue = 0.115;    // the part of each kind of work that overlaps with no other
  double serial_shared = 0.861;
  double serial_memory = 0.361;

  // Margins, not fitted, so that a plainer pass wins unless the model sees a clear gain.
  double held_margin = 0.015;  // for each fragment of a tile in registers
  double rendezvous_margin = 0.04;
  double solitary_margin = 0;     // for a work-group that has its unit to itself
  double short_fetch_margin = 0;  // for runs of less than half of what is fetched

  // Resources overlap, but not perfectly: the time is this norm of their times.
  double overlap_norm = 3.5;
};

}  // namespace wavefft
