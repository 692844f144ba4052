#!/usr/bin/env bash
# usage: check_fit.sh WAVEFFT-FIT H200-TIMINGS H100-TIMINGS
set -euo pipefail
fit=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# A card on which double precision is three times as slow, with the file saved as a spreadsheet would save it.
# That is far from the present weights, so they are held loosely.
grep -E '^format|"c2c f(32|64) op [0-9]{1,3} ' "$2" |
  awk -F, -v OFS=, -v ORS='\r\n' '/f64/ { $7 *= 3 } NR == 1 { $1 = "\357\273\277" $1 } 1' > slow.csv
"$fit" --arch sm_90 --l2-mib 60 --stiffness 0.05 slow.csv > weights.txt 2> report.txt
cat report.txt
grep -E '^([0-9]+) of \1 timings' report.txt > /dev/null
grep -o 'off by [0-9.]*' report.txt | awk 'NR == 1 { before = $3 } END { exit !(NR == 2 && $3 < before / 2) }'
awk '/\.double_issue = / { grew = $3 + 0 > 2 } END { exit !grew }' weights.txt

"$fit" --arch sm_90 --only double_issue,issue slow.csv > weights.txt 2> report.txt
[[ $(grep -c 'issue = ' weights.txt) == 2 && $(wc -l < weights.txt) == 2 ]]

# The architecture's file already has an H100's slower memory, so that card's timings must not slow it again.
grep -E '^format|batch=[0-9]{3}' "$3" > h100.csv
"$fit" --arch sm_90 --only streaming h100.csv > weights.txt 2> report.txt
awk '{ exit !($3 + 0 < 1) }' weights.txt

# Format 1 has no choices, and names a pass by its task alone.
sed -E 's/,[^,]*,[^,]*$//; s/^2,/1,/' slow.csv > first.csv
"$fit" --arch sm_90 first.csv > weights.txt 2> report.txt
grep -E '^[1-9][0-9]+ of [0-9]+ timings' report.txt

sed '3s/,[^,]*$//' slow.csv > short.csv
status=0
"$fit" --arch sm_90 short.csv > weights.txt 2> report.txt || status=$?
[[ $status == 2 && ! -s weights.txt ]]
grep 'short.csv:3: ' report.txt
