#!/usr/bin/env bash
# usage: check_quality.sh WAVEFFT-INSPECT LLVM-OBJDUMP ARCHITECTURE
# Holds a sample of passes to the bounds that keep them fast on AMD's data-centre GPUs.
set -euo pipefail
"$1" --objdump "$2" --arch "$3" --suite "$(dirname "$0")/quality-sample.txt" | awk '
  # The sample has 61 to 64 with packed arithmetic, and 76 to 82 without.
  BEGIN { most_vector = 70 }
  function fail(why) { print "  FAILED: " why; failed = 1 }
  { print }
  NR == 1 || !/^ / { next }
  {
    passes++
    run = $1 < $2 ? $1 : $2
    if (run < 64) fail("a run is under 64 bytes")
    if (run >= 128) whole_lines++
    if ($6 >= 2) share_a_unit++
    if ($7 != 0) fail("it spills")
    if ($8 != 0) fail("it has a flat access")
    if ($10 ~ /f32/) { singles++; single_vector += $9 }
  }
  END {
    if (whole_lines < 0.9 * passes) fail("only " whole_lines " of " passes " passes have runs of 128 bytes")
    if (share_a_unit < 0.75 * passes) fail("only " share_a_unit " of " passes " passes have two groups resident")
    print "single precision has " single_vector / singles " vector instructions for an element"
    if (single_vector / singles > most_vector) fail("that is above " most_vector)
    exit failed
  }'
