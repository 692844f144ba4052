#!/usr/bin/env bash
# run_test.sh SOURCE: checks what ./run decides on mock machines, whose commands only print their arguments.
# shellcheck disable=SC2016  # the mocks expand their own variables
set -euo pipefail
source=$1
# shellcheck source=clients/tests/recipes/common.sh
source "$(dirname "$0")/common.sh"
machine=$scratch/machine
bin=$machine/usr/bin
rocm=$machine/opt/rocm

# new_machine NAME DEVICE...: Debian, with a good compiler and no GPU toolkit
new_machine() {
  name=$1
  rm -rf "$machine"
  mkdir -p "$bin" "$machine"/{dev,wavefft/.ci}
  cp "$source/run" "$machine/wavefft"
  cp "$source/.ci/packages.sh" "$machine/wavefft/.ci"
  local device tool
  for device in "${@:2}"; do touch "$machine/dev/$device"; done
  for tool in bash dirname env grep nproc paste realpath rm sed sort timeout; do
    ln -s "$(command -v $tool)" "$bin"
  done
  for tool in c++ g++ ninja ctest; do mock "$bin/$tool" true; done
  mock "$bin/cmake" 'echo "CXX=$CXX cmake $*"'
  mock "$bin/apt-get" 'echo "apt-get $*"'
  mock "$bin/sudo" '"$@"'
  mock "$bin/dpkg-query" false
}

# amd_rocm [PACKAGE]: a ROCm without rocPRIM, whose hipcc came in that package
amd_rocm() {
  mock "$rocm/bin/hipcc" true
  mock "$rocm/bin/amdclang++" true
  mock "$rocm/bin/rocminfo" 'echo "  Name:  gfx1100"'
  mock "$rocm/bin/rocm_agent_enumerator" 'echo gfx000; echo gfx1100'
  (($# == 0)) || mock "$bin/dpkg-query" '[ "$1" = -S ] && echo "'"$1"': $2"'
}
cuda() { mock "$machine/usr/local/cuda/bin/nvcc" true; }
wsl_nvidia_driver() { mock "$machine/usr/lib/wsl/lib/libcuda.so.1" ''; }
gcc_11() { mock "$bin/c++" false; }

# run [VARIABLE=VALUE...]
run() {
  env -i PATH="$bin" WAVEFFT_MOCK_MACHINE="$machine" "$@" "$machine/wavefft/run" tests > "$log" 2>&1 ||
    fail "exit status $?"
}

new_machine "no GPU"
amd_rocm hipcc; cuda; run
says '^CXX= cmake .*--preset host'; never_says 'rocprim|run: '

new_machine "NVIDIA, with both toolkits" nvidiactl kfd
amd_rocm hipcc; cuda; run
says '--preset nvidia'

new_machine "a card without its compiler" kfd
run
says '--preset host'; says 'compiler .* is not installed'

new_machine "WSL2 with AMD" dxg
amd_rocm hipcc; cuda; run
says '--preset amd'

new_machine "WSL2 with NVIDIA" dxg
amd_rocm hipcc; cuda; wsl_nvidia_driver; run
says '--preset nvidia'

new_machine "WSL2 with a card that neither toolkit serves" dxg
amd_rocm hipcc; cuda; mock "$rocm/bin/rocminfo" false; run
says '--preset host'; says 'WSL2 has a GPU'

new_machine "Debian's ROCm" kfd
mock "$bin/hipcc" true; run
says '--preset amd'; says 'install .* librocprim-dev'; never_says ' rocprim-dev'

new_machine "AMD's ROCm without rocPRIM, and linked from /usr/bin" kfd
amd_rocm hipcc; ln -s "$rocm/bin/hipcc" "$bin"; run
says 'install .* rocprim-dev$'; never_says librocprim

new_machine "one of several ROCms, without rocPRIM" kfd
amd_rocm hipcc6.4.1; run
says 'install .* rocprim-dev6\.4\.1$'

new_machine "AMD's ROCm with rocPRIM" kfd
amd_rocm hipcc; mkdir -p "$rocm/include/rocprim"; run
never_says rocprim

new_machine "RHEL 9" kfd
amd_rocm; gcc_11; rm "$bin"/{apt-get,dpkg-query}; run
says rocprim-devel; says "^CXX=$rocm/bin/amdclang\+\+ cmake .*--preset amd"

new_machine "GCC 11 beside a ROCm in ROCM_PATH" kfd
amd_rocm hipcc; gcc_11; mv "$rocm" "$machine/elsewhere"; run ROCM_PATH="$machine/elsewhere"
says '^CXX=.*/elsewhere/bin/amdclang\+\+ cmake .*--preset amd'; never_says 'g\+\+-12'

new_machine "GCC 11 and the user's CXX" kfd
amd_rocm hipcc; gcc_11; run CXX=mine
says '^CXX=mine cmake'; never_says amdclang

new_machine "GCC 11 alone"
gcc_11; mock "$machine/g++-12" true
mock "$bin/apt-get" "case \$* in *g++-12) $(command -v cp) '$machine/g++-12' '$bin' ;; esac"; run
says '^CXX=.*/g\+\+-12 cmake'

cache=$machine/wavefft/build/host/CMakeCache.txt
new_machine "a build folder whose compiler was rejected"
mock "$cache" WAVEFFT_HAS_FLOAT16:INTERNAL=; run
[[ ! -e $cache ]] || fail "its cache was kept"

new_machine "a good build folder"
mock "$cache" WAVEFFT_HAS_FLOAT16:INTERNAL=1; run
[[ -e $cache ]] || fail "its cache was removed"

for enumerator in true 'echo gfx000' false; do
  new_machine "an enumerator that does: $enumerator" kfd
  amd_rocm hipcc; mock "$rocm/bin/rocm_agent_enumerator" "$enumerator"; run
  says '--preset amd'; never_says GPU_TARGETS
done

new_machine "the user's GPU_TARGETS" kfd
amd_rocm hipcc; run GPU_TARGETS='gfx90a;gfx942'
says '-DGPU_TARGETS=gfx90a;gfx942( |$)'

((failures == 0))
