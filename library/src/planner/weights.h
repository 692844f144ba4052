// The constants of the cost model. They were fitted to timings on an H200, as docs/tuning.md describes, and
// serve every GPU: what differs between devices is in their traits.
#pragma once

namespace wavefft::weights {

// Device memory. Each is the bytes of time lost on a contiguous run.
constexpr double read_run = 6.54;
constexpr double write_run = 11.2;
constexpr double short_run = 3.93;    // in addition, if it is less than 128 bytes
constexpr double tiny_run = 5.24;     // and if it is less than 64
constexpr double ragged_read = 16.4;  // if it starts inside a sector
constexpr double ragged_write = 53.9;
constexpr double ragged_rewrite = 16.7;  // the same, in place, where the sector has just been read
constexpr double far_run = 17.2;         // if the next is far away
constexpr double lone_run = 11.6;        // if the next tile does not continue it

// The time for long runs, relative to the traits' speed.
constexpr double streaming = 0.91;
constexpr double crowded_cache = 0.121;  // added to that, if few loads fit in the first-level cache
constexpr double crowding_power = 0.859;
constexpr double deep_transpose = 0.00434;  // added for each cell that a thread of a transpose holds
constexpr double cached = 0.78;             // the time that the last-level cache takes for the same runs

// The path to the last-level cache, in the time that device memory would take for those bytes.
constexpr double read_sectors = 0.263;
constexpr double write_sectors = 0.261;
constexpr double table_sectors = 0.138;  // of tables that do not fit the first-level cache

// Instructions.
constexpr double prime_arithmetic = 1.17;  // for each one of a long prime's butterfly
constexpr double per_line = 2.17;
constexpr double per_division = 17.2;
constexpr double per_access = 2.38;
constexpr double per_swizzle = 1.03;
constexpr double per_table_read = 2.44;
constexpr double per_memory_access = 2.71;
constexpr double per_stride = 2.18;
constexpr double per_fold = 21.5;
constexpr double per_mapping = 4;  // counted, not fitted
constexpr double per_untangling = 10.5;
constexpr double per_separating = 48.5;
constexpr double per_cell = 12.5;  // of a transpose
constexpr double per_wave = 19.2;
constexpr double issue = 0.978;  // the clocks for one, in ideal clocks
constexpr double double_issue = 1.21;
constexpr double fused_issue = 1.18;  // relative to that, since fused passes share the instruction cache
constexpr double long_code = 0.281;   // added for each doubling of the code beyond that cache

// Clocks of the port that shared memory and the first-level cache have in common.
constexpr double shared_access = 0.85;
constexpr double conflict = 1.24;
constexpr double table_read = 1.04;
constexpr double read_line = 0.394;
constexpr double write_line = 0.561;
constexpr double twiddle_lookup = 6.16;

constexpr double launch = 3940;  // clocks

// Clocks that pass for a work-group that has a compute unit to itself.
constexpr double start_latency = 110;
constexpr double memory_latency = 1100;
constexpr double ticket_latency = 2070;
constexpr double step_latency = 73.5;
constexpr double table_latency = 66.4;
constexpr double instruction_latency = 1.06;
constexpr double double_latency = 0.613;  // added to that, for arithmetic in double
constexpr double serial_issue = 0.115;    // the part of each kind of work that overlaps with no other
constexpr double serial_shared = 0.861;
constexpr double serial_memory = 0.361;

// Resources overlap, but not perfectly: the time is this norm of their times.
constexpr double overlap_norm = 3.5;

}  // namespace wavefft::weights
