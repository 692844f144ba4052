// The constants of the cost model. The defaults were fitted to timings on an H200, and an architecture's file
// may set its own. wavefft-fit finds them.
#pragma once

namespace wavefft {

struct Weights {
  // Device memory. Each is the bytes of time lost on a contiguous run.
  double read_run = 9.11;
  double write_run = 3.72;
  double short_run = 6.28;      // in addition, if it is less than a cache line
  double tiny_run = 2.66;       // and if it is less than half of one
  double unaligned_run = 8.52;  // if it starts inside a cache line
  double ragged_read = 4.54;    // if it starts inside a sector
  double ragged_write = 107;
  double ragged_rewrite = 4.01;  // the same, in place, where the sector has just been read
  double transposed_run = 12;    // added to a write_run, in a transpose
  double far_run = 10.5;         // if the next is far away
  double lone_run = 12.6;        // if the next tile does not continue it

  // Where more is fetched than a run has, the part of a fetch that the next tile finds in the cache. It is a
  // guess, not fitted.
  double shared_fetch = 0.65;

  // A launch's last round may leave units idle. This is how much of their share of memory's speed the others
  // take up. It is a guess too.
  double idle_share = 0;

  // The time for long runs, relative to the traits' speed.
  double streaming = 0.896;
  double crowded_cache = 0.107;  // added to that, if few loads fit in the first-level cache
  double crowding_power = 0.46;
  double deep_transpose = 0.003;  // added for each cell that a thread of a transpose holds
  double cached = 0.78;           // the time that the last-level cache takes for the same runs
  double fused_cached = 0.725;    // the same, between fused passes

  // The path to the last-level cache, in the time that device memory would take for those bytes.
  double read_sectors = 0.401;
  double write_sectors = 0.735;
  double cached_sectors = 1;     // a factor of those two, if the whole job is in that cache
  double cached_partial = 2.4;   // and of a write's, if it fills only a part of each sector
  double table_sectors = 0.125;  // of tables that do not fit the first-level cache

  // Clocks of that path that are added for each short run of a permuted axis.
  double scattered_read = 1.4;
  double scattered_write = 6;
  double scattered_tile = 30;  // and for each tile, which first waits for its part of the permutation

  // Instructions.
  double prime_arithmetic = 1.21;  // for each one of a long prime's butterfly
  double per_line = 1.85;
  double per_division = 23.5;
  double per_access = 2.22;
  double per_swizzle = 0.674;
  double per_table_read = 2.96;
  double per_memory_access = 2.49;
  double per_stride = 2.38;
  double per_overflow = 24.6;
  double per_fold = 14;  // this and the next three are estimated from the code, and not fitted
  double per_chirp = 8;
  double per_separating = 60;
  double per_mapping = 4;
  double per_untangling = 12.7;
  double per_cell = 11.8;  // of a transpose
  double per_wave = 18.8;
  double issue = 1.03;  // the clocks for one, in ideal clocks
  double double_issue = 1.21;
  double fused_issue = 1.09;  // relative to that, since fused passes share the instruction cache
  double long_code = 0.269;   // added for each doubling of the code beyond that cache

  // Clocks of the port that shared memory and the first-level cache have in common.
  double shared_access = 0.979;
  double conflict = 1.16;
  double table_read = 0.972;
  double read_line = 0.506;
  double write_line = 0.498;
  double twiddle_lookup = 18;

  double launch = 3940;  // clocks

  // Clocks that pass for a work-group that has a compute unit to itself.
  double start_latency = 65;
  double memory_latency = 885;
  double cached_latency = 885;   // the same, if the whole job is in the last-level cache
  double second_latency = 1000;  // for each round of a step that reads a factor, or accumulates
  double ticket_latency = 1270;
  double meeting_latency = 792;  // of a rendezvous, for each doubling of its members
  double step_latency = 49.4;
  double table_latency = 81.9;
  double instruction_latency = 0.878;
  double double_latency = 0.47;  // added to that, for arithmetic in double
  double serial_issue = 0.182;   // the part of each kind of work that overlaps with no other
  double serial_shared = 0.699;
  double serial_memory = 0.322;
  double serial_crowded = 0.079;  // of the sectors, if few loads fit in the first-level cache
  double resident_power = 0.698;  // the time alone is divided by this power of the resident work-groups

  // Parts of its time that a launch adds.
  double partial_margin = 0.153;  // if all its tiles were partial, and so took the path that checks bounds
  double huge_margin = 0.0281;  // for a tile that has its unit to itself, and leaves little first-level cache
  double unshared_margin = 0.122;  // for each further burst of a step whose stores hold up its loads
  double held_margin = 0.00756;    // for each fragment of a tile in registers
  double pair_margin = 0.1;        // for a large tile that changes places with its mirror image
  double halo_margin = 0.06;
  double rendezvous_margin = 0.038;
  double fused_margin = 0.0141;
  double third_margin = 0.057;  // for a third fused pass
  double ring_margin = 0.037;   // for a ring, which crowds the data out of the cache
  double short_lag = 0.0867;    // if the resident work-groups span the lag, so that a later pass waits

  // Margins that were not fitted, since they are for what the card that was timed does not have.
  double solitary_margin = 0;     // for a work-group that has its unit to itself, and no prefetch
  double short_fetch_margin = 0;  // for runs of less than half of what is fetched
};

}  // namespace wavefft
