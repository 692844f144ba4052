#!/usr/bin/env bash
# check_exports.sh COMPILER FFTW3_H HIPFFTW_H LIBRARY: the library has all of FFTW's names, and no others.
set -euo pipefail
declared() { "$1" -E -P -x c "$2" | grep -oE '\bfftwf?_\w+ *(\([^*]|\[\])' | grep -oE '^\w+' | sort -u; }
exported=$(nm --dynamic --defined-only "$4" | awk '{ print $3 }' | sort -u)
[[ $exported == *fftwf_plan_guru64_split_dft_c2r* ]]
diff <(declared "$1" "$3") <(echo "$exported")
diff /dev/null <(declared "$1" "$2" | grep -vxF "$exported")
