#!/usr/bin/env bash
# usage: check_fusion.sh WAVEFFT-OFFLINE LLVM-OBJDUMP gfx90a|gfx942
# Checks the memory order of a fused kernel in its assembly.
set -euo pipefail
offline=$1 objdump=$2 architecture=$3
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

WAVEFFT_FUSE=1 "$offline" --arch "$architecture" --dump "$folder" 'c2c f32 ip 50000 batch=2000' |
  grep -o 'fused_kernel<[a-z]*'
code=$(echo "$folder"/*.co)
assembly=$(LD_PRELOAD='' "$objdump" -d --mcpu="$architecture" "$code")

# One wave bumps a counter after the last barrier, so every wave must have waited for its stores before that.
awk '
  $1 ~ /^(global|flat)_(load|store)/ { finished = 0 }
  $1 == "s_waitcnt" && /vmcnt\(0\)/ { finished = 1 }
  $1 == "s_barrier" { safe = finished }
  END {
    if (!safe) print "no wait for the stores before the last barrier"
    exit !safe
  }' <<< "$assembly"

# An MI300's dies do not share their L2 caches. So a wait must be followed by an invalidate before any data is read,
# and a bump must be preceded by a write-back that is waited for.
[[ $architecture != gfx942 ]] || awk '
  function fail(why) { print "line " NR ": " why; failed = 1 }
  $1 ~ /^(global|flat)_load_dword$/ && /sc1/ { waiting = 1; waits++; next }
  $1 == "buffer_inv" && /sc1/ { waiting = 0 }
  waiting && ($1 ~ /^(global|flat)_load/ || $1 == "s_barrier") { fail("no invalidate after a wait") }
  $1 ~ /^(global|flat)_store/ { state = "dirty" }
  $1 == "buffer_wbl2" && /sc1/ { state = "writing back" }
  $1 == "s_waitcnt" && /vmcnt\(0\)/ && state == "writing back" { state = "clean" }
  $1 ~ /^(global|flat)_atomic_add$/ && !/sc0/ { bumps++; if (state != "clean") fail("no write-back before a bump") }
  END {
    print waits + 0 " waits, " bumps + 0 " bumps"
    exit failed || waits == 0 || bumps == 0
  }' <<< "$assembly"
