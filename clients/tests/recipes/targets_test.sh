#!/usr/bin/env bash
# targets_test.sh SOURCE CMAKE [SETTING...]: checks the architectures that the clients' device code would be built for.
# With settings, which name an installed ROCm, it checks the default there; otherwise it uses a mock ROCm.
# shellcheck disable=SC2016  # the mocks and CMake expand their own variables
set -euo pipefail
source=$1
cmake=$2
# shellcheck source=clients/tests/recipes/common.sh
source "$(dirname "$0")/common.sh"
project=$scratch/project
build=$scratch/build
rocm=$scratch/rocm

# The part of the project that chooses them, which configures much sooner than the whole.
mkdir "$project"
ln -s "$source"/{clients,cmake,library} "$project"
cat > "$project/CMakeLists.txt" << 'END'
cmake_minimum_required(VERSION 3.21)
project(part LANGUAGES C CXX)
include(cmake/GpuPlatform.cmake)
add_subdirectory(clients/common)
END

configure() { "$cmake" -S "$project" -B "$build" -DWAVEFFT_GPU=amd "$@" > "$log" 2>&1; }
targets() {
  grep -rhoE --include={'*.ninja',build.make} -e '--offload-arch=[a-z0-9:+-]+' "$build" | cut -d= -f2 | LC_ALL=C sort -u | xargs
}
# expect TARGETS SETTING...
expect() {
  configure "${@:2}" || fail "CMake failed"
  [[ $(targets) == "$1" ]] || fail "it builds for '$(targets)', not '$1'"
}

if (($# > 2)); then
  name="the installed ROCm"
  configure "${@:3}" || fail "CMake failed"
  # Every ROCm from 5.2 on has these.
  [[ $(targets) == *gfx1030*gfx908*gfx90a* ]] || fail "it builds for '$(targets)'"
  exit $((failures > 0))
fi

# hip_package GUESS: as HIP's own does, it caches a guess where the user has made no choice
hip_package() {
  mkdir -p "$rocm/lib/cmake/hip"
  printf '%s\n' 'add_library(hip::amdhip64 INTERFACE IMPORTED)' "set(AMDGPU_TARGETS \"$1\" CACHE STRING \"\")" \
    'set(GPU_TARGETS "${AMDGPU_TARGETS}" CACHE STRING "")' > "$rocm/lib/cmake/hip/hip-config.cmake"
}
# hipcc_takes PATTERN
hipcc_takes() { mock "$rocm/bin/hipcc" "touch '$scratch/probed'; echo \"\$*\" | grep -qE -e '--offload-arch=($1) '"; }
enumerator() { mock "$rocm/bin/rocm_agent_enumerator" "$1"; }
mocks=(-Dhip_DIR="$rocm/lib/cmake/hip" -DCMAKE_DISABLE_FIND_PACKAGE_hiprtc=ON -DWAVEFFT_HIPCC="$rocm/bin/hipcc"
  -DWAVEFFT_AGENT_ENUMERATOR="$rocm/bin/rocm_agent_enumerator")

name="a login node, where HIP guesses"
hip_package gfx900; hipcc_takes 'gfx90a|gfx942|gfx1031|gfx1201'; enumerator false
expect "gfx1201 gfx90a gfx942" "${mocks[@]}"

name="a second configuration"
rm -f "$scratch/probed"
expect "gfx1201 gfx90a gfx942"
[[ ! -e $scratch/probed ]] || fail "hipcc was probed again"

name="cards that are not among the known ones"
enumerator 'printf "%s\n" gfx000 gfx1031 gfx1031 gfx1036 gfx11-generic'
expect "gfx1031 gfx1201 gfx90a gfx942"
says gfx1036; never_says 'gfx000|gfx11\b'

name="a newer hipcc"
hipcc_takes 'gfx908|gfx90a|gfx942|gfx950|gfx1030|gfx110[01]|gfx120[01]'; touch -t 203001010000 "$rocm/bin/hipcc"
enumerator 'echo gfx000'
expect "gfx1030 gfx1100 gfx1101 gfx1200 gfx1201 gfx908 gfx90a gfx942 gfx950"

name="the user's choice"
rm -f "$scratch/probed"
expect gfx803 -DAMDGPU_TARGETS=gfx803
expect "gfx900 gfx90a:xnack+" -DGPU_TARGETS='gfx90a:xnack+;gfx900'
[[ ! -e $scratch/probed ]] || fail "hipcc was probed"

name="no rocPRIM"
mock "$rocm/bin/hipcc" 'echo "block_reduce.hpp: not found"; exit 1'
! configure -DGPU_TARGETS= -DAMDGPU_TARGETS= || fail "CMake passed"
says rocprim-dev; says block_reduce.hpp

name="rocPRIM installed since, and HIP makes no guess"
hip_package ''; hipcc_takes gfx942
expect gfx942

((failures == 0))
