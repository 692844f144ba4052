#!/usr/bin/env bash
# usage: check_tools.sh WAVEFFT-BENCH WAVEFFT-TUNE
# The tools write the columns that the first release wrote, add to its tuning table, and lose no file to a full disk.
set -euxo pipefail
released=$(dirname "$(realpath "$0")")/version-1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export WAVEFFT_BACKEND=host
echo "c2c f32 op 60 batch=100" > suite.txt
cp "$released/tuning.txt" table.txt

# The header, and each row's version, class or task, and problem
columns() { sed -E '1b; s/^([0-9]+),"[^"]*",("[^"]*"),("[^"]*"|[^,]*),.*/\1 \2 \3/' "$1" | uniq; }
"$1" --suite suite.txt --csv bench.csv > /dev/null
"$2" --suite suite.txt --shapes 2 --table table.txt --csv tune.csv
diff <(columns "$released/bench.csv") <(columns bench.csv)
diff <(columns "$released/tune.csv" | sed '1s/$/,architecture,choices/; s/^1 /2 /') <(columns tune.csv)
diff <(grep -v '^host' "$released/tuning.txt") <(grep -v '^host' table.txt)

# A limit on the size of files stands in for a full disk.
fails_and_keeps() {
  local before status=0
  before=$(cksum ./*)
  message=$(set +x && trap '' XFSZ && ulimit -f 0 && "$@" 2>&1) || status=$?
  [[ $status == 2 && $message == *"cannot write"* && $(cksum ./*) == "$before" ]]
}
fails_and_keeps "$2" --suite suite.txt --shapes 2 --table table.txt
fails_and_keeps "$1" --suite suite.txt --csv bench.csv
if "$2" --suite suite.txt --shapes 2 > /dev/full; then exit 1; fi
