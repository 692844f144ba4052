#!/usr/bin/env bash
# check_logs.sh BENCH FUNCTION COMMAND...: the trace names the function, and the benchmark replays the bench log.
set -euo pipefail
logs=$(mktemp -d)
trap 'rm -r "$logs"' EXIT
ROCFFT_LAYER=3 ROCFFT_LOG_TRACE_PATH=$logs/trace ROCFFT_LOG_BENCH_PATH=$logs/bench "${@:3}"
grep "^$2,.*n \[[0-9]" "$logs/trace"
grep . "$logs/bench"
"$1" --no-peer --suite "$logs/bench"
