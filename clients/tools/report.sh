#!/usr/bin/env bash
# Checks wavefft on this machine's GPU, times the platform's library beside it, and tunes it. It writes
# report.txt, timings.csv, tuning.txt and, for wavefft-fit, shapes.csv in a folder. It finds its programs beside itself.
set -uo pipefail
bin=$(dirname "$(realpath "$0")")
if (($# > 1)) || [[ ${1-} == -* ]]; then
  echo "usage: wavefft-report [folder]    the default is ./wavefft-report" >&2
  exit 2
fi
folder=${1:-wavefft-report}
mkdir -p -- "$folder" && : > "$folder/report.txt" || exit 2
suite=$bin/report-suite.txt
[[ -e $suite ]] || suite=$bin/../share/wavefft/report-suite.txt
choices=(--shapes 6 --plans 4)
status=0

WAVEFFT_CACHE_PATH=$(mktemp -d) || exit 2
trap 'rm -rf "$WAVEFFT_CACHE_PATH"' EXIT
export WAVEFFT_CACHE_PATH WAVEFFT_BACKEND=${WAVEFFT_BACKEND:-gpu}

# A part that fails does not keep the others from the report.
part() {
  printf '\n== %s\n' "$1" | tee -a "$folder/report.txt"
  "${@:2}" | tee -a "$folder/report.txt" && return
  echo "FAILED: $1" | tee -a "$folder/report.txt"
  status=1
}

part "System" uname -srm
[[ $WAVEFFT_BACKEND == host ]] ||
  part "Compiling" "$bin/wavefft-cache" compile -o "$WAVEFFT_CACHE_PATH" --suite "$suite" "${choices[@]}"
part "Accuracy, on tones whose spectra are known" "$bin/wavefft-bench" --suite "$suite" --no-peer --ntrial 1
part "Speed, beside the platform's library" "$bin/wavefft-bench" --suite "$suite" --csv "$folder/timings.csv"
rm -f -- "$folder/tuning.txt"
part "Tuning" "$bin/wavefft-tune" --suite "$suite" "${choices[@]}" --table "$folder/tuning.txt" \
  --csv "$folder/shapes.csv"
if [[ $WAVEFFT_BACKEND != host ]]; then
  # Measure effort tries fused passes, sub-batches in the outer cache and padded work arrays on these.
  undecided=('c2c f32 op 65536 batch=1024' 'c2c f64 ip 96x96x96 batch=37' 'c2c f32 ip 4194304 batch=8')
  for effort in compile measure; do
    WAVEFFT_EFFORT=$effort ROCFFT_LAYER=8 ROCFFT_LOG_PLAN_PATH=$folder/$effort-plans.txt \
      part "What only a card can decide, at $effort effort" "$bin/wavefft-bench" --no-peer "${undecided[@]}"
  done
fi
echo "Took $SECONDS s. Please send us the folder $folder."
exit $status
