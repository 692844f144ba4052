# shellcheck shell=bash
# Installs Debian or Ubuntu packages, for ./run and .ci/run.

# shellcheck disable=SC2034  # they are for the scripts that source this one
tool_packages=(g++:g++ cmake:cmake ninja-build:ninja libcli11-dev)
# shellcheck disable=SC2034
client_packages=(libboost-context-dev libfftw3-dev libgtest-dev libsndfile1-dev libstb-dev)

has() { command -v "$1" > /dev/null; }

# Each argument is PACKAGE, or PACKAGE:COMMAND if that command will do wherever it came from.
# Needs root, or sudo, only when something is missing.
install_missing() {
  local wanted missing=() as_root=()
  if ! has apt-get; then
    echo "This system has no apt-get. Going on, in the hope that it has the like of: ${*%%:*}" >&2
    return
  fi
  for wanted in "$@"; do
    if [[ $wanted == *:* ]]; then
      has "${wanted#*:}" || missing+=("${wanted%%:*}")
    elif [[ $(dpkg-query -W -f '${db:Status-Status} ' "$wanted" 2> /dev/null) != installed* ]]; then
      missing+=("$wanted")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    has sudo || { echo "As root, run: apt-get install ${missing[*]}" >&2; return 1; }
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One broken source must not stop an install that the others can serve.
  "${as_root[@]}" apt-get -q update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -y --no-install-recommends install "${missing[@]}"
}
