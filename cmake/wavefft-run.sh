#!/usr/bin/env bash
# Runs a program on wavefft, in whichever way it loads rocFFT or hipFFT.
set -euo pipefail

usage() {
  cat << 'END'
Usage: wavefft-run [--fftw] PROGRAM [ARGUMENT...]
Runs a program, or a build, with wavefft in the place of ROCm's rocFFT and hipFFT.
  --fftw   Also in the place of FFTW
END
}

bin=$(dirname "$(realpath "$0")")
lib=$(realpath "$bin/@bin_to_lib@")
include=$(realpath "$bin/@bin_to_include@")
[[ $lib != *[:\ ]* ]] || { echo "wavefft-run: $lib has a space or a colon, so it cannot be preloaded" >&2 && exit 2; }
preloaded=$lib/librocfft.so.0:$lib/libhipfft.so.0
case ${1:-} in
  -h | --help) usage && exit ;;
  --fftw) preloaded+=:$lib/libhipfftw.so.0 && shift ;;
esac
[[ ${1:-} != -- ]] || shift
[[ $# != 0 && $1 != -* ]] || { usage >&2 && exit 2; }
command -v -- "$1" > /dev/null || { echo "wavefft-run: $1 is not a program" >&2 && exit 127; }

# overlay FOLDER ORIGINAL OURS...: links to all that the original has, but to our files in place of its FFTs
overlay() {
  mkdir -p "$1"
  [[ ! -d $2 ]] || find "$2/" -mindepth 1 -maxdepth 1 -regextype posix-extended \
    ! -regex '.*/((lib)?(rocfft|hipfft|wavefft)[^/]*|lib|include|cmake)' -exec ln -sft "$1" {} +
  (($# == 2)) || ln -sft "$1" "${@:3}"
}

# Builds remember this path, so it lasts. It is named for all that it depends on, and never changed.
rocm=$(realpath -m "${ROCM_PATH:-/opt/rocm}")
overlays=${XDG_CACHE_HOME:-${HOME:?is not set, and nor is XDG_CACHE_HOME}/.cache}/wavefft-run
name=$({ ls -A "$lib" "$rocm"/{,lib,lib/cmake,include} 2>&1 || true; } | sha256sum | cut -c-16)
if [[ ! -d $overlays/$name ]]; then
  mkdir -p "$overlays"
  new=$(mktemp -d "$overlays/new.XXXXXX")
  overlay "$new" "$rocm"
  overlay "$new/include" "$rocm/include" "$include"/{rocfft,hipfft,wavefft}*
  overlay "$new/lib" "$rocm/lib" "$lib"/lib{rocfft,hipfft,wavefft}* "$lib"/wavefft*
  overlay "$new/lib/cmake" "$rocm/lib/cmake"
  # Through a link, a package would look for its files in the overlay, whose folders may have other names.
  for file in {rocfft/rocfft,hipfft/hipfft,wavefft/wavefft}-config{,-version}.cmake; do
    mkdir -p "$new/lib/cmake/${file%/*}"
    echo "include([[$lib/cmake/$file]])" > "$new/lib/cmake/$file"
  done
  mv -T "$new" "$overlays/$name" 2> /dev/null || rm -r "$new"  # another rank was first
fi

# The library removes this folder when it is first used.
WAVEFFT_RUN_UNUSED=$(mktemp -d)
trap 'rm -df "$WAVEFFT_RUN_UNUSED"' EXIT

# It runs as a job, so that a scheduler's signals can be passed on. A terminal's reach it by themselves.
env --default-signal=INT,QUIT WAVEFFT_RUN_UNUSED="$WAVEFFT_RUN_UNUSED" ROCM_PATH="$overlays/$name" \
  CMAKE_PREFIX_PATH="$overlays/$name${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}" \
  LD_LIBRARY_PATH="$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" LD_PRELOAD="$preloaded${LD_PRELOAD:+:$LD_PRELOAD}" \
  "$@" <&0 &
program=$!
trap '' INT QUIT
for signal in TERM HUP USR1 USR2; do
  # shellcheck disable=SC2064
  trap "interrupted=yes; kill -s $signal $program 2> /dev/null || true" $signal
done
interrupted=yes
while [[ $interrupted == yes ]]; do
  interrupted=no status=0
  wait $program || status=$?
done
[[ ! -d $WAVEFFT_RUN_UNUSED ]] || echo "wavefft-run: $1 never used wavefft. It made no plan, or has an FFT of its own." >&2
exit "$status"
