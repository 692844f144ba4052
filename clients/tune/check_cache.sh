#!/usr/bin/env bash
# check_cache.sh WAVEFFT-CACHE ARCHITECTURE: a second run finds all that the first one compiled.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
compile() { "$1" compile --arch "$2" -o "$folder" "c2c f32 op 16 batch=99" "r2r f32 op dct2:8 loop:99"; }
listing() { find "$folder" -type f -perm -o=r -printf '%i %T@ %p\n' | sort; }

compile "$@"
first=$(listing)
# A plan and a kernel for each problem.
[[ $(wc -l <<< "$first") == 4 ]]
compile "$@"
[[ $(listing) == "$first" ]]
