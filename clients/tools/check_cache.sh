#!/usr/bin/env bash
# check_cache.sh WAVEFFT-CACHE ARCHITECTURE: a second run finds all that the first one compiled, and a run
# that cannot store a kernel fails.
set -euo pipefail
folder=$(mktemp -d) log=$(mktemp)
trap 'rm -rf "$folder" "$log"' EXIT
compile() { "$1" compile --arch "$2" -o "$folder" "c2c f32 op 16 batch=99" "r2r f32 op dct2:8 loop:99"; }
listing() { find "$folder" -type f -perm -o=r -printf '%i %T@ %p\n' | sort; }

compile "$@"
first=$(listing)
# A plan, a kernel and its code for each problem.
[[ $(wc -l <<< "$first") == 6 ]]
compile "$@"
[[ $(listing) == "$first" ]]

# The library's bench log is a suite, and this one has a problem that was compiled above.
printf 'rocfft-bench -t 0 --length 16 -b 99 --precision single -o --itype 0 --otype 0\r\n%.0s' 1 2 > "$log"
"$1" compile --arch "$2" -o "$folder" --suite "$log" 2>&1 | grep -F '[1/1] c2c f32 op 16 batch=99'
[[ $(listing) == "$first" ]]

# What hipRTC reads from the environment is part of a kernel's key.
if [[ $2 == gfx* ]]; then
  for setting in HIPRTC_COMPILE_OPTIONS_APPEND=-DANYTHING GPU_ENABLE_WGP_MODE=0; do
    before=$(listing | wc -l)
    env "$setting" "$1" compile --arch "$2" -o "$folder" "c2c f32 op 16 batch=99"
    (($(listing | wc -l) > before))
  done
fi

# A folder where a kernel's record belongs stands in for a full disk.
grep -rl "kernel 2" "$folder" | while read -r file; do rm "$file" && mkdir "$file"; done
status=0
message=$(compile "$@" 2>&1) || status=$?
[[ $status == 1 && $message == *"FAILED: cannot write"* ]]
